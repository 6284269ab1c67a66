// Markdown tests in the user's project: opening, saving and listing them.
import assert from 'node:assert/strict';
import { readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { makeFolder, refusal } from '../server/harness';
import { Bench, serveProject } from './bench';

const PLAIN = `---
format: 1
name: Log in
owner: checkout # a key of the team's own
---

Some *prose* before.

1. Open the page
   \`\`\`js
   await page.goto('/');
   \`\`\`

## Then

2. Click "Go"
   \`\`\`js
   await page.getByText('Go').click();
   \`\`\`

   A note on the step.

Prose after.
`;
const STEPS = [
  ['Open the page', `await page.goto('/');`],
  ['Click "Go"', `await page.getByText('Go').click();`],
];

const root = await makeFolder(
  { after },
  { 'project/tests/login.md': PLAIN, 'project/README.md': '- Not a test', 'other/outside.md': PLAIN },
);
const project = join(root, 'project');
await symlink(join(root, 'other'), join(project, 'link'));
const server = await serveProject({ after }, project, ['about:blank']);
const bench = await Bench.watch({ after }, server.url);

const read = (path: string) => readFile(join(project, path), 'utf8');

async function open(path: string, text: string) {
  await writeFile(join(project, path), text);
  return bench.ask('openTest', { path });
}

test('tests are listed, and documentation is not', async () => {
  assert.deepEqual(await bench.ask('listTests'), {
    tests: [{ path: 'tests/login.md', name: 'Log in', steps: 2, problem: null }],
  });
});

const forms = {
  plain: PLAIN,
  'BOM and CRLF': `\ufeff${PLAIN.replaceAll('\n', '\r\n')}`,
  tabs: PLAIN.replace(/^ {3}/gm, '\t'),
  dashes: PLAIN.replace(/^\d\. /gm, '- ').replace(/^ {3}/gm, '  '),
  brackets: PLAIN.replace(/^(\d)\./gm, '$1)'),
  'ts fences': PLAIN.replaceAll('```js', '```ts'),
  'no indent': PLAIN.replace(/^ {3}(?!A note)/gm, ''),
  'no front matter': PLAIN.replace(/^---[^]*---\n/, ''),
  'no last newline': PLAIN.trimEnd(),
};

for (const [name, text] of Object.entries(forms)) {
  test(`a file reads the same, and is saved as it was: ${name}`, async () => {
    const { steps } = await open('form.md', text);
    assert.deepEqual(
      steps.map(step => [step.description, step.code]),
      STEPS,
    );
    await bench.ask('saveTest');
    assert.equal(await read('form.md'), text);
  });
}

test('saving a change keeps the prose, other keys, the BOM and CRLF', async () => {
  const text = forms['BOM and CRLF'];
  const { steps } = await open('changed.md', text);
  await bench.edit('update', { step: steps[1]?.id, code: `await page.getByText('On').click();` });
  assert.equal((await bench.edit('rename', { name: 'Sign in' })).isSaved, false);
  await bench.ask('saveTest');
  assert.equal(await read('changed.md'), text.replace(`'Go'`, `'On'`).replace('Log in', 'Sign in'));
  await bench.edit('delete', { step: steps[1]?.id });
  await bench.ask('saveTest');
  assert.match(await read('changed.md'), /## Then\r\n[^]*Prose after/);
});

test('a file that has changed, or is not ours, is overwritten only on request', async () => {
  await open('shared.md', PLAIN);
  await bench.edit('rename', { name: 'Mine' });
  const theirs = `${PLAIN}\nA colleague's line.\n`;
  await writeFile(join(project, 'shared.md'), theirs);
  assert.match((await refusal(bench.call('saveTest'), 'INVALID_REQUEST')).message, /changed since it was opened/);
  assert.match((await refusal(bench.call('saveTest', { path: 'README.md' }), 'INVALID_REQUEST')).message, /exists/);
  assert.deepEqual([await read('shared.md'), await read('README.md')], [theirs, '- Not a test']);
  await bench.ask('saveTest', { overwrite: true });
  assert.match(await read('shared.md'), /name: Mine/);
});

test('a test that is run by name is read anew, unless it has changes of its own', async () => {
  await open('tests/fresh.md', '# Fresh\n\n- One\n  ```js\n  1\n  ```\n');
  await writeFile(join(project, 'tests/fresh.md'), `${await read('tests/fresh.md')}- Two\n  \`\`\`js\n  2\n  \`\`\`\n`);
  assert.equal(await bench.command('/run Fresh'), 'Passed: 2 steps.');
  await bench.edit('add', { description: 'Three', code: '3' });
  assert.equal(await bench.command('/run Fresh'), 'Passed: 3 steps.');
});

test('an unclear file gets its line and the cause, and the draft stays', async () => {
  await open('kept.md', PLAIN);
  const unclear: [string, RegExp][] = [
    ['- One\n  ```js\n  a()\n- Two\n  ```js\n  b()\n  ```\n', /bad\.md:2: .*never closed/],
    ['Intro\n\n```js\na()\n```\n', /bad\.md:3: .*belongs to no step/],
    ['- One\n  await page.reload()\n', /bad\.md:2: .*fence/],
    ['---\nname: A\nformat: 2\n---\n', /bad\.md:3: .*format 1/],
    ['---\nsecrets:\n  PASSWORD: plum\n---\n', /bad\.md:2: .*never their values/],
  ];
  for (const [text, cause] of unclear) {
    assert.match((await refusal(open('bad.md', text), 'INVALID_REQUEST')).message, cause);
  }
  assert.equal((await bench.ask('getTest')).path, 'kept.md');
});

test('only Markdown files inside the project are opened or written', async () => {
  for (const folder of [join(root, 'other'), '../other', 'link', 'new/../../other']) {
    await refusal(bench.call('openTest', { path: `${folder}/outside.md` }), 'NOT_ALLOWED');
    await refusal(bench.call('saveTest', { path: `${folder}/made.md` }), 'NOT_ALLOWED');
  }
  await refusal(bench.call('saveTest', { path: '.env', overwrite: true }), 'INVALID_REQUEST');
  await bench.ask('newTest', { name: '../../other/Made' });
  assert.deepEqual(await bench.ask('saveTest'), { path: 'tests/other-made.md' });
  assert.deepEqual(await readdir(join(root, 'other')), ['outside.md']);
});
