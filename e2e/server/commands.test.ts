// The command line: eval, exit codes, settings and shutting down.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { markdownOf } from '../run/project';
import { eventually, withDeadline } from '../support/deadline';
import { listProcesses, processTree } from '../support/process';
import { Console, makeFolder, refusal, runCommand, startServer, startSite } from './harness';

const site = await startSite({ after }, { '/': '<title>Home</title>', '/login': '<title>Login</title>' });
const cwd = await makeFolder({ after });

test('eval prints the value, with --url as the page and the base URL', async () => {
  const code = `const first = await page.title(); await page.goto('/login'); [first, await page.title()]`;
  const { status, stdout } = await runCommand(['eval', '--url', site.origin, code], { cwd });
  assert.deepEqual([status, JSON.parse(stdout)], [0, ['Home', 'Login']]);
});

test('eval reads stdin, and --json prints the result as the protocol gives it', async () => {
  const { status, stdout } = await runCommand(['eval', '--json', '-'], {
    cwd,
    stdin: 'const n: number = 20;\nn + 1\n',
  });
  const { kind, type, value } = JSON.parse(stdout);
  assert.deepEqual([status, kind, type, value], [0, 'extraction', 'number', 21]);
});

test('a failed snippet exits with 1, and says why on stderr', async () => {
  const { status, stdout, stderr } = await runCommand(['eval', `locator('a').click({ timeout: 50 })`], { cwd });
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, /locator\.click: Timeout 50ms exceeded/);
});

test('with --json, a failure is JSON too', async () => {
  const { status, stdout } = await runCommand(['eval', '--json', 'page.evaluate("1")'], { cwd });
  assert.deepEqual([status, JSON.parse(stdout).error.code], [1, 'NOT_ALLOWED']);
});

test('bad usage exits with 2, and names the fault', async () => {
  const usages: [args: string[], fault: RegExp][] = [
    [['eval'], /CODE/],
    [['eval', '--loudly', '1'], /--loudly/],
    [['eval', '--viewport', 'wide', '1'], /wide/],
    [['eval', '--device', 'Abacus', '1'], /Abacus/],
    [['eval', '--proxy', 'socks5://ann:pw@127.0.0.1:1', '1'], /--proxy.*cannot log in to a SOCKS proxy/],
    [['eval', '--storage-state', 'missing.json', '1'], /missing\.json/],
  ];
  for (const [args, fault] of usages) {
    const { status, stderr } = await runCommand(args, { cwd });
    assert.equal(status, 2, args.join(' '));
    assert.match(stderr, fault);
  }
});

test('a cookie that cannot be set is named, and its value is not', async t => {
  const cookie = { name: 'good', value: 'hush', domain: '127.0.0.1', path: '/' };
  for (const fault of [{ name: 'bad', expires: -5 }, { name: '__Host-bad' }]) {
    const state = JSON.stringify({ cookies: [cookie, { ...cookie, ...fault }, cookie] });
    const folder = await makeFolder(t, { 'state.json': state });
    const { status, stderr } = await runCommand(['eval', '--storage-state', 'state.json', '1'], { cwd: folder });
    assert.notEqual(status, 0);
    assert.ok(stderr.includes(`The cookie is "${fault.name}"`) && !stderr.includes('hush'), stderr);
  }
});

test('a .env that cannot be read gets a warning, and a folder of that name gets none', async t => {
  const spec = { 'tests/a.md': markdownOf({}, 'await page.title();') };
  const [latin1, python] = [await makeFolder(t, spec), await makeFolder(t, { ...spec, '.env/pyvenv.cfg': '' })];
  writeFileSync(join(latin1, '.env'), 'PASSWORD=süß', 'latin1');
  assert.match((await runCommand(['run'], { cwd: latin1 })).stderr, /\.env: .*save it as UTF-8/);
  assert.doesNotMatch((await runCommand(['run'], { cwd: python })).stderr, /\.env/);
});

test('a missing browser gets advice', async () => {
  const { status, stderr } = await runCommand(['eval', '--browser', join(cwd, 'no-chromium'), '1'], { cwd });
  assert.equal(status, 2);
  assert.match(stderr, /no-chromium/);
  assert.match(stderr, /install/i);
});

test('a taken port is named, with the flag that picks another', async () => {
  const { port } = new URL(site.origin);
  const { status, stderr } = await runCommand(['serve', '--no-open', '--port', port], { cwd });
  assert.equal(status, 2);
  assert.match(stderr, new RegExp(`${port}[^]*--port`));
});

test('flags beat FOOTLIGHT_* variables, which beat footlight.toml', async t => {
  const folder = await makeFolder(t, {
    'footlight.toml': 'locale = "de-DE"\ntimezone = "Europe/Berlin"\nviewport = "500x400"\n',
  });
  const env = { FOOTLIGHT_LOCALE: 'fr-FR', FOOTLIGHT_TIMEZONE: 'Asia/Tokyo' };
  const code =
    'page.evaluate(() => [navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone, innerWidth])';
  const { stdout, stderr } = await runCommand(['eval', '--allow-evaluate', '--locale', 'es-ES', code], {
    cwd: folder,
    env,
  });
  assert.deepEqual(JSON.parse(stdout || 'null'), ['es-ES', 'Asia/Tokyo', 500], stderr);
});

test('a mistake in footlight.toml is named', async t => {
  const folder = await makeFolder(t, { 'footlight.toml': 'lokale = "de-DE"\n' });
  const { status, stderr } = await runCommand(['eval', '1'], { cwd: folder });
  assert.equal(status, 2);
  assert.match(stderr, /footlight\.toml[^]*lokale|lokale[^]*footlight\.toml/);
});

test('with no URL the page shows the demo shop on a port of its own, and --timeout is the default', async t => {
  const { server, client } = await startServer(t, ['--timeout', '1500'], { cwd });
  const session = new Console(client);
  const shop = new URL(String(await session.value('page.url()')));
  assert.equal(shop.protocol, 'http:');
  assert.notEqual(shop.port, new URL(server.url).port);
  assert.match((await refusal(session.run(`locator('#none').click()`), 'TIMEOUT')).message, /Timeout 1500ms/);
});

for (const signal of ['SIGTERM', 'SIGINT', 'SIGKILL'] as const) {
  test(`${signal} leaves no browser or worker behind`, async t => {
    const { server, client } = await startServer(t, [site.origin], { cwd });
    await new Console(client).run('page.title()');
    const tree = processTree(server.pid);
    assert.ok(tree.some(each => each.command.includes('--type=renderer')));
    process.kill(server.pid, signal);
    assert.equal(await withDeadline(server.exited, 30_000, 'exit'), signal === 'SIGKILL' ? signal : 0);
    const pids = new Set(tree.map(each => each.pid));
    await eventually('end of its processes', () => !listProcesses().some(each => pids.has(each.pid)));
  });
}
