// `footlight run` runs no notes, and leaves no report that an earlier run has written.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { makeFolder, runCommand, startServer } from '../server/harness';
import { click, OPEN, startTrail } from '../server/trail';

const { site, deeds } = await startTrail({ after });
const BASE = ['--base-url', site.origin];
const NOTES = '# Notes\n\n- Go to /\n- Click "Delete account"\n';
const stepsOf = (...codes: string[]) => codes.map(code => `- Step\n  \`\`\`js\n  ${code}\n  \`\`\`\n`).join('');
const TEST = { 'e2e/real.md': stepsOf(OPEN, click('a')) };

async function run(cwd: string, args: string[], env?: Record<string, string>) {
  const { status, stdout, stderr } = await runCommand(['run', ...args], { cwd, env });
  return { status, output: stdout + stderr };
}

test('notes among the tests are passed over with one notice, and are not listed', async t => {
  const cwd = await makeFolder(t, {
    ...TEST,
    'e2e/notes.md': NOTES,
    'e2e/setup.md': `${NOTES}- Install\n  \`\`\`sh\n  npm ci\n  \`\`\`\n`,
    'e2e/post.md': `---\ntitle: Ideas\n---\n${NOTES}`,
  });
  for (const folders of [[], ['e2e', '.']]) {
    const { status, output } = await run(cwd, [...BASE, ...folders]);
    assert.deepEqual([status, deeds()], [0, 'a'], output);
    assert.deepEqual([output.match(/Passed over/g)?.length, output.match(/notes\.md/g)?.length], [1, 1], output);
    assert.match(output, /format: 1/);
  }
  const { client } = await startServer(t, ['about:blank'], { cwd });
  const { tests } = await client.call<{ tests: { path: string }[] }>('listTests');
  assert.deepEqual(
    tests.map(({ path }) => path),
    ['e2e/real.md'],
  );
});

test('notes run when they are named or marked', async t => {
  const files = { 'e2e/notes.md': NOTES, 'e2e/marked.md': `---\nformat: 1\n---\n${NOTES}`, 'e2e/notes.test.md': NOTES };
  const { status, output } = await run(await makeFolder(t, files), [...BASE, 'e2e', 'e2e/notes.md']);
  assert.deepEqual([status, deeds()], [0, 'DDD'], output);
  assert.doesNotMatch(output, /Passed over/);
});

test('a step in Python fails the run, and is not exported as it is', async t => {
  const cwd = await makeFolder(t, { 'e2e/python.md': stepsOf(OPEN, 'page.get_by_role("button", name="b").click()') });
  const { status, output } = await run(cwd, BASE);
  deeds();
  assert.equal(status, 1, output);
  assert.match(output, /must be JavaScript/);
  const exported = await runCommand(['export', 'e2e/python.md', '--to', 'js'], { cwd });
  assert.doesNotMatch(exported.status === 0 ? exported.stdout : '', /get_by_role/);
});

test('exit 2 leaves no report of an earlier run', async t => {
  const [FLAGS, REPORTS] = [
    ['--junit', 'out/junit.xml', '--html=out/html'],
    ['out/junit.xml', 'out/html/index.html'],
  ];
  const SETTINGS = `junit = "out/junit.xml" # For CI\nhtml = 'out/html'\n`;
  const green = await makeFolder(t, TEST);
  assert.equal((await run(green, [...BASE, ...FLAGS])).status, 0);
  const old = Object.fromEntries(
    await Promise.all(REPORTS.map(async path => [path, await readFile(join(green, path), 'utf8')])),
  );

  const CASES: Record<string, { files?: object; args?: string[]; env?: Record<string, string> }> = {
    'no tests': { args: FLAGS },
    'a file that is missing': { files: TEST, args: [...FLAGS, 'e2e/missing.md'] },
    'an unknown flag': { files: TEST, args: ['--no-such-flag', ...FLAGS] },
    'a bad value': { files: { ...TEST, 'footlight.toml': SETTINGS }, args: ['--workers', 'many'] },
    'an unknown setting': { files: { ...TEST, 'footlight.toml': `${SETTINGS}no_such_key = 1` } },
    'broken TOML': { files: { ...TEST, 'footlight.toml': `timeout = [\n${SETTINGS}` } },
    'reports named by variables': { env: { FOOTLIGHT_JUNIT: 'out/junit.xml', FOOTLIGHT_HTML: 'out/html' } },
  };
  for (const [name, { files, args = [], env }] of Object.entries(CASES)) {
    await t.test(name, async () => {
      const cwd = await makeFolder(t, { ...old, ...files });
      const { status, output } = await run(cwd, args, env);
      assert.deepEqual([status, REPORTS.filter(path => existsSync(join(cwd, path)))], [2, []], output);
    });
  }
  await t.test('but --help leaves them, and a file that is no report stays', async () => {
    await run(green, [...FLAGS, '--help']);
    await run(green, ['--junit', 'e2e/real.md', '--no-such-flag']);
    assert.deepEqual(
      [...REPORTS, 'e2e/real.md'].filter(path => !existsSync(join(green, path))),
      [],
    );
  });
});
