// A password reaches no event, no reply but that of `execute`, and no file, however it is typed or echoed.
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { makeFolder, type Owner, refusal, startSite } from '../server/harness';
import { Bench, codes, readTree, serveProject, untilStored } from './bench';

/** Survives every escaping, so one search finds them all. */
const TELLTALE = 'marmalade';
const PASSWORD = `${TELLTALE} it's "50%" \\ &ü€`;
const LITERAL = JSON.stringify(PASSWORD);
const FIELD = `page.getByLabel('Password')`;

/** What a page might do with the password, which is `p`. */
const ECHOES = {
  title: `document.title = 'Hello ' + p`,
  text: `document.querySelector('p').textContent = 'You sent ' + p`,
  console: `console.log(p, { p }, JSON.stringify({ p }))`,
  error: `setTimeout(() => { throw new Error(p) })`,
  form: `fetch('/?' + new URLSearchParams({ p }))`,
  component: `fetch('/?p=' + encodeURIComponent(p))`,
  query: `fetch('/?p=' + p)`,
  uri: `fetch(encodeURI('/?p=' + p))`,
  path: `fetch('/user/' + encodeURIComponent(p))`,
  fragment: `location.hash = p`,
  storage: `localStorage.user = JSON.stringify({ p }); sessionStorage.p = p`,
  'nested JSON': `localStorage.state = JSON.stringify({ user: JSON.stringify({ p }) })`,
  cookie: `document.cookie = 'p=' + encodeURIComponent(p)`,
  'JSON cookie': `document.cookie = 'user=' + encodeURIComponent(JSON.stringify({ p }))`,
  base64: `localStorage.p = base64(p)`,
  'basic authentication': `localStorage.basic = ['al:', 'ann:', 'anna:'].map(user => base64(user + p))`,
};

const site = await startSite(
  { after },
  {
    '/': `<label>Password <input type=password></label><p></p><script>
      const base64 = text => btoa(String.fromCharCode(...new TextEncoder().encode(text)))</script>`,
  },
);
const project = await makeFolder({ after }, { '.env': 'FROM_FILE="in #file"\nIN_BOTH=file\nUNDECLARED=1\n' });
const server = await serveProject({ after }, project, ['about:blank', '--allow-evaluate'], { IN_BOTH: 'environment' });

/** The telltale in base64, at each of the three places in a group where it may start. */
const ENCODED = [0, 1, 2].map(skip => btoa(TELLTALE.slice(skip, skip + 6)));

function leaksIn(text: string): string[] {
  return text.match(new RegExp(`.{0,50}(${[TELLTALE, ...ENCODED].join('|')}).{0,50}`, 'g')) ?? [];
}

let marks = 0;

/** Waits until all so far has been sent and stored, and searches it. */
async function assertKept(bench: Bench) {
  const mark = `mark-${++marks}`;
  const folder = join(project, '.footlight/sessions', `${bench.sessionId}`);
  await bench.submit(`'${mark}'`);
  await bench.hear(mark);
  await untilStored(folder, mark);
  const places = { ...(await readTree(folder)), events: bench.events, replies: bench.heard, output: server.output };
  const leaks = Object.entries(places).flatMap(([name, content]) =>
    leaksIn(JSON.stringify(content)).map(leak => `${name}: ${leak}`),
  );
  assert.deepEqual([...new Set(leaks)], []);
}

async function openForm(owner: Owner) {
  const bench = await Bench.create(owner, server.url, site.origin);
  await bench.run(`await page.goto('/')`);
  return bench;
}

const entries = {
  fill: `await ${FIELD}.fill(${LITERAL})`,
  pressSequentially: `await ${FIELD}.pressSequentially(${LITERAL}, { delay: 5 })`,
  'keyboard.type': `await ${FIELD}.focus(); await page.keyboard.type(${LITERAL})`,
  Python: `page.get_by_label("Password").fill(${LITERAL})`,
  'a fill that waits and fails': `await page.getByLabel('Old password').fill(${LITERAL}, { timeout: 150 })`,
  'an entry that fails before its fill': `await page.nothing(); await ${FIELD}.fill(${LITERAL})`,
  'an entry that does not parse': `await ${FIELD}.fill(${LITERAL}`,
  'a step that is added but not run': `/add await ${FIELD}.fill(${LITERAL})`,
};

for (const [name, code] of Object.entries(entries)) {
  test(`a literal password is masked: ${name}`, async t => {
    const bench = await openForm(t);
    assert.match((await bench.submit(code)).code, /PASSWORD/);
    await assertKept(bench);
  });
}

test('a password in a variable is taken out of the earlier entries once it is typed', async t => {
  const bench = await openForm(t);
  await bench.submit(`const word = ${LITERAL}`);
  await bench.submit(`await ${FIELD}.fill(word)`);
  await bench.hear('const word = process.env.PASSWORD');
  const later = await Bench.watch(t, server.url, bench.sessionId);
  await assertKept(later);
});

test('a password typed in the live view is a variable, which replays', async t => {
  const bench = await openForm(t);
  await bench.ask('startRecording');
  await bench.click('input');
  await bench.type(PASSWORD);
  await bench.ask('stopRecording');
  const view = await bench.ask('runTest');
  assert.match(`${codes(view).at(-1)}`, /\.fill\(process\.env\.PASSWORD\);$/);
  assert.deepEqual(view.secrets, [{ name: 'PASSWORD', hasValue: true }]);
  assert.equal(await bench.value(`${FIELD}.inputValue()`), PASSWORD);
  assert.equal((await bench.submit(`${FIELD}.inputValue()`)).outcome?.value, '••••••');
  await bench.submit(`await expect(${FIELD}).toHaveValue('other', { timeout: 1 })`);
  await bench.submit(`page.locator('body').ariaSnapshot()`);
  await assertKept(bench);
});

test('a password is masked wherever the page echoes it', async t => {
  const bench = await openForm(t);
  await bench.run(`await ${FIELD}.fill(${LITERAL});
    await ${FIELD}.evaluate(async ({ value: p }) => { ${Object.values(ECHOES).join(';\n')} })`);
  await bench.hear('/user/');
  await bench.hear('pageerror');
  await bench.submit(`[page.url(), await page.content(), await context.storageState()]`);
  await bench.ask('getAccessibilityTree');
  await bench.ask('explainLocator', { code: `getByText('You sent it')` });
  await bench.ask('saveCheckpoint', { name: 'echoed' });
  await assertKept(bench);

  const stored = () =>
    bench.value(`page.evaluate(() => [location.hash, document.cookie.split('; ').sort(), { ...localStorage }])`);
  const before = await stored();
  await bench.ask('restoreCheckpoint', { name: 'echoed' });
  assert.deepEqual(await stored(), before);
});

test('a password is masked where an error cuts it short', async t => {
  const bench = await openForm(t);
  await bench.run(`await ${FIELD}.fill('${TELLTALE}${'0'.repeat(100)}');
    await ${FIELD}.evaluate(({ value: p }) => { ${ECHOES.text} })`);
  assert.match(`${(await bench.submit(`locator('p, input').click()`)).error?.message}`, /You sent •+…/);
  await assertKept(bench);
});

test('a literal in an opened file is replaced when it is saved, and kept nowhere else', async t => {
  const bench = await openForm(t);
  const path = join(project, 'literal.md');
  await writeFile(
    path,
    `1. Log in\n   \`\`\`js\n   await page.goto('/');\n   await ${FIELD}.fill(${LITERAL});\n   \`\`\`\n`,
  );
  await bench.ask('openTest', { path });
  await bench.ask('runTest');
  await bench.ask('saveTest');
  assert.match(await readFile(path, 'utf8'), /secrets: \[PASSWORD\][^]*fill\(process\.env\.PASSWORD\)/);
  await assertKept(await Bench.watch(t, server.url, bench.sessionId));
});

test('process.env has only declared secrets: from the environment, then .env, or else asked for', async t => {
  const bench = await openForm(t);
  const environment = () => bench.value('({ ...process.env })');
  assert.deepEqual(await environment(), {});
  await writeFile(
    join(project, 'declares.md'),
    '---\nsecrets: [FROM_FILE, IN_BOTH, ASKED, UNUSED]\n---\n- Go\n  ```js\n  process.env.ASKED\n  ```\n',
  );
  await bench.ask('openTest', { path: 'declares.md' });
  assert.deepEqual((await refusal(bench.call('runTest'), 'INVALID_REQUEST')).details?.secrets, ['ASKED']);
  await bench.ask('setSecret', { name: 'ASKED', value: PASSWORD });
  assert.equal((await bench.ask('runTest')).summary, 'Passed: 1 step.');
  assert.deepEqual(await environment(), { FROM_FILE: 'in #file', IN_BOTH: 'environment', ASKED: PASSWORD });
  await assertKept(bench);
});

test('a password that is a common word leaves the paths of tests usable', async t => {
  const bench = await openForm(t);
  await bench.run(`await ${FIELD}.fill('test')`);
  await bench.write(`await page.goto('/');`);
  assert.deepEqual(await bench.ask('saveTest', { path: 'tests/word.md' }), { path: 'tests/word.md' });
});
