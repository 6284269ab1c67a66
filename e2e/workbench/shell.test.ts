// `footlight shell`, through a pipe and on a terminal.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { makeFolder, type Owner, runCommand, startSite } from '../server/harness';
import { eventually } from '../support/deadline';
import { supervise } from '../support/process';
import { BINARY } from '../support/product';
import { filesWith } from './bench';

const TERMINAL = fileURLToPath(new URL('terminal.py', import.meta.url));
const [UP, TAB, CTRL_C, CTRL_D] = ['\x1b[A', '\t', '\x03', '\x04'];
const NEEDS_SECRET = '---\nsecrets: [PIN]\n---\n- Check\n  ```js\n  expect(process.env.PIN).toHaveLength(6);\n  ```\n';

const site = await startSite({ after }, { '/': '<title>Home</title><button>Go</button>', '/waiting': '' });

const pipe = (cwd: string, ...lines: string[]) =>
  runCommand(['shell', site.origin], { cwd, stdin: lines.join('\r\n') });

test('a script writes, debugs and saves a test', async t => {
  const cwd = await makeFolder(t);
  const { status, stdout } = await pipe(
    cwd,
    'help',
    'new Visit',
    `add await page.goto('/')`,
    `getByText('Go').click()`,
    'add',
    `add await expect(page).toHaveTitle('Other')`,
    `edit 3 await expect(page).toHaveTitle('Home');`,
    'debug',
    'step',
    '/continue',
    'save',
    'list tests',
    'checkpoint Done',
    'const sum = [40,',
    '  2].reduce((a, b) => a + b)',
    'new Set([sum]).has(42)',
  );
  assert.equal(status, 0, stdout);
  for (const name of ['new', 'list', 'edit', 'run', 'debug', 'step', 'checkpoint', 'help']) {
    assert.match(stdout, new RegExp(`^${name} `, 'm'));
  }
  assert.match(stdout, /Paused before step 1[^]*Paused after step 1[^]*Passed: 3 steps[^]*tests\/visit\.md {2}Visit/);
  assert.match(stdout, /^true\n$/m);
  assert.match(await readFile(join(cwd, 'tests/visit.md'), 'utf8'), /goto[^]*getByText[^]*'Home'/);
});

test('a script goes on after a line that fails, and then fails', async t => {
  const { status, stdout } = await pipe(
    await makeFolder(t, { 'pin.md': NEEDS_SECRET }),
    'run pin.md',
    '/lsit',
    '6 * 7',
  );
  assert.equal(status, 1);
  assert.match(stdout, /needs a value for PIN[^]*no command \/lsit[^]*^42$/m);
});

test('a script fails if its Verify does', async t => {
  const { status, stdout } = await pipe(await makeFolder(t), 'add expect(1).toBe(2)', 'verify');
  assert.match(stdout, /Passed 0 of 3 runs/);
  assert.equal(status, 1);
});

async function openTerminal(owner: Owner, cwd: string, TERM: string) {
  const options = { cwd, env: { ...process.env, TERM, NO_COLOR: '1' }, detached: true };
  const child = spawn('python3', [TERMINAL, BINARY, 'shell', site.origin], options);
  const shell = supervise(child);
  owner.after(shell.stop);
  /** Sends keys, and waits until what is printed from then on matches. */
  async function press(keys: string, answer: RegExp) {
    const from = shell.output.stdout.length;
    const since = () => stripVTControlCharacters(shell.output.stdout.slice(from));
    child.stdin.write(keys);
    await eventually('answer', () => answer.test(since())).catch(() => assert.match(since(), answer));
  }
  await press('', /› /);
  return { ...shell, press };
}

test('on a terminal', async t => {
  const cwd = await makeFolder(t, { 'pin.md': NEEDS_SECRET });
  const { press, output, exited } = await openTerminal(t, cwd, 'xterm');

  await t.test('Up brings back a line', async () => {
    await press('(globalThis.count = (globalThis.count ?? 40) + 1)\r', /^41\s+› /m);
    await press(`${UP}\r`, /^42\s+› /m);
  });
  await t.test('Tab completes code and commands', async () => {
    await press(`page.titl${TAB}`, /page\.title/);
    await press(CTRL_C, /\n\s*› /);
    await press(`checkp${TAB}\r`, /no checkpoints yet[^]*› /);
  });
  await t.test('Enter adds a line while a bracket is open', async () => {
    await press('Math.max(1,\r', /1,\s*\n/);
    await press('7 * 11)\r', /^77\s+› /m);
  });
  await t.test('Ctrl-C stops the entry, and not the shell', async () => {
    await press(`await page.request.get('/waiting'); await locator('a').click({ timeout: 0 })\r`, /\n/);
    await eventually('start of the entry', () => site.requests.includes('/waiting'));
    await press(CTRL_C, /CANCELLED[^]*› /);
    await press('page.title()\r', /^"Home"\s+› /m);
  });
  await t.test('a missing secret is asked for, and is neither shown nor kept', async () => {
    await press('run pin.md\r', /PIN: /);
    await press('quince\r', /Passed: 1 step[^]*› /);
    await press(UP, /run pin\.md/);
    await press(CTRL_C, /\n\s*› /);
    assert.doesNotMatch(stripVTControlCharacters(output.stdout), /quince/);
  });
  await press(CTRL_D, /^/);
  assert.equal(await exited, 0);
  assert.deepEqual(await filesWith(cwd, 'quince'), []);
  assert.match((await filesWith(cwd, '7 * 11')).join(), /history\.json/);
});

test('a terminal that cannot edit lines does not show a secret either', async t => {
  const { press, output } = await openTerminal(t, await makeFolder(t, { 'pin.md': NEEDS_SECRET }), 'dumb');
  await press('run pin.md\r', /PIN: |needs a value/);
  if (output.stdout.includes('PIN: ')) await press('quince\r', /Passed: 1 step/);
  assert.doesNotMatch(output.stdout, /quince/);
});
