// With `--cdp` or `--profile`, the cookies and tabs that the user has come to no harm.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readdir, readFile, symlink } from 'node:fs/promises';
import http from 'node:http';
import { dirname, join } from 'node:path';
import { after, beforeEach, test } from 'node:test';
import { markdownOf } from '../run/project';
import WebSocket from 'ws';
import { Console, makeFolder, refusal, runCommand, startServer, startSite } from '../server/harness';
import { startChromium } from '../support/chromium';
import { eventually } from '../support/deadline';
import { listen } from '../support/site';
import { watchSession } from './harness';
import { Mcp } from './mcp-client';

const site = await startSite(
  { after },
  {
    '/': '<title>App</title>',
    '/mail': '<title>Mail</title>',
    '/login': { body: '', headers: { 'set-cookie': 'sid=mine; Max-Age=3600' } },
  },
);
const cookie = { name: 'sid', value: 'state', domain: '127.0.0.1', path: '/', expires: -1 };
const STATE = { cookies: [{ ...cookie, httpOnly: false, secure: false, sameSite: 'Lax' }], origins: [] };
const FILES = { 'state.json': JSON.stringify(STATE) };
const NOTICE = /context of its own/;
const COOKIES = '(await context.cookies()).map(({ value }) => value).join()';

const browser = await startChromium();
after(browser.stop);
const CDP = ['--cdp', browser.httpUrl];

/** Asks the user's browser itself. */
async function ask(method: string, params = {}) {
  const socket = new WebSocket(browser.socketUrl);
  await once(socket, 'open');
  socket.send(JSON.stringify({ id: 1, method, params }));
  const [reply] = await once(socket, 'message');
  socket.terminate();
  return JSON.parse(String(reply)).result;
}

const tabs = async () => (await ask('Target.getTargets')).targetInfos.filter(({ type }) => type === 'page');
const [blank] = await tabs();
const mail = await ask('Target.createTarget', { url: `${site.origin}/mail` });
await ask('Target.closeTarget', { targetId: blank.targetId });
await eventually('the mail tab', async () => (await tabs()).map(({ title }) => title).join() === 'Mail');

beforeEach(() =>
  ask('Storage.setCookies', { cookies: [site.origin, site.other].map(url => ({ name: 'sid', value: 'mine', url })) }),
);

async function assertUnharmed() {
  const { cookies } = await ask('Storage.getCookies');
  assert.deepEqual(cookies.map(({ domain, value }) => `${domain} ${value}`).sort(), [
    '127.0.0.1 mine',
    'localhost mine',
  ]);
  assert.equal((await tabs()).find(({ targetId }) => targetId === mail.targetId)?.url, `${site.origin}/mail`);
}

async function evaluate(cwd: string, flags: string[], code: string) {
  const { status, stdout, stderr } = await runCommand(['eval', ...flags, code], { cwd });
  assert.equal(status, 0, stdout + stderr);
  return { value: stdout.trim(), stderr };
}

test('the start URL of eval opens in a new tab, with the login', async t => {
  const code = `await page.title() + ' ' + ${COOKIES}`;
  assert.equal((await evaluate(await makeFolder(t), [...CDP, '--url', site.origin], code)).value, 'App mine,mine');
  await assertUnharmed();
});

test('a storage state, by flag or by footlight.toml, goes into a context of its own', async t => {
  const byFile = await makeFolder(t, { ...FILES, 'footlight.toml': 'storage-state = "state.json"' });
  const { server, client } = await startServer(t, [site.origin, ...CDP], { cwd: byFile });
  assert.equal(await new Console(client).value(COOKIES), 'state');
  await server.waitForOutput('stderr', NOTICE);
  await server.stop();
  const byFlag = await evaluate(await makeFolder(t, FILES), [...CDP, '--storage-state', 'state.json'], COOKIES);
  assert.equal(byFlag.value, 'state');
  assert.match(byFlag.stderr, NOTICE);
  await assertUnharmed();
});

test('--proxy is applied, in a context of its own', async t => {
  const proxy = await listen(http.createServer((_, response) => response.end('Proxied')));
  t.after(proxy.close);
  const flags = [...CDP, '--proxy', `http://127.0.0.1:${proxy.port}`];
  const { value, stderr } = await evaluate(await makeFolder(t), flags, `(await page.goto('${site.origin}')).text()`);
  assert.equal(value, 'Proxied');
  assert.match(stderr, NOTICE);
  await assertUnharmed();
});

test("in the user's own context", async t => {
  const { server, client } = await startServer(t, [site.origin, ...CDP], { cwd: await makeFolder(t, FILES) });
  const [session, mcp] = [new Console(client), await Mcp.overHttp(t, `${server.url}/mcp`)];

  await t.test('the start URL opens in a new tab', async () => {
    assert.equal(await session.value('page.title()'), 'App');
    await assertUnharmed();
  });
  for (const code of [
    `test.use({ storageState: 'state.json' }); test('one', ({ page }) => page.title())`,
    `test.use({ storageState: { cookies: [], origins: [] } }); test('two', ({ page }) => page.title())`,
    `context.setStorageState('state.json')`,
    'context.clearCookies()',
    `context.clearCookies({ name: 'sid' })`,
  ]) {
    await t.test(`the console refuses ${code}`, async () => {
      await refusal(session.run(code), 'NOT_ALLOWED');
      await assertUnharmed();
    });
  }
  for (const code of [
    `context.addCookies([${JSON.stringify(cookie)}])`,
    `context.clearCookies({ domain: '127.0.0.1' })`,
    `context.setStorageState(${JSON.stringify(STATE)})`,
  ]) {
    await t.test(`MCP refuses ${code.split('(')[0]}`, async () => {
      assert.match(await mcp.refused('run_snippet', { code }), /NOT_ALLOWED/);
      await assertUnharmed();
    });
  }
  await t.test('a step of a test may not clear the cookies either', async () => {
    await session.call('editTest', { action: 'add', code: 'await context.clearCookies();' });
    assert.match(JSON.stringify(await session.call('runTest')), /NOT_ALLOWED/);
    await assertUnharmed();
  });
  await t.test('a pasted script that opens and closes its browser does no harm', async () => {
    await session.run(`import { chromium } from 'playwright';
      (async () => {
        const browser = await chromium.launch();
        const context = await browser.newContext();
        await (await context.newPage()).goto('${site.origin}');
        await context.close();
        await browser.close();
      })();`);
    await assertUnharmed();
  });
  await t.test('a new context takes a storage state', async () => {
    const code = `const other = await browser.newContext({ storageState: 'state.json' }); (await other.cookies()).length`;
    assert.equal(await session.value(code), 1);
    await assertUnharmed();
  });
  await t.test("the app's cookies may be cleared", async () => {
    assert.equal(await session.value(`await context.clearCookies({ domain: '127.0.0.1' }); ${COOKIES}`), 'mine');
  });
  await t.test("the refusal holds while another context's tab is the current one", async () => {
    const watcher = await watchSession(t, server.url);
    // An entry's first new context may be the console's own, on loan.
    await session.run(`const own = context; await browser.newContext();
      await (await (await browser.newContext()).newPage()).goto('/?guest')`);
    const shown = () => watcher.events.flatMap(({ params }) => (params.tabs ?? []) as { id: number; url: string }[]);
    const tab = await eventually('its tab', () => shown().find(({ url }) => url.endsWith('?guest')));
    await session.call('browse', { action: 'selectTab', tab: tab.id });
    await refusal(session.run(`own.setStorageState('state.json')`), 'NOT_ALLOWED').finally(assertUnharmed);
  });
});

test('a profile that Footlight made is used again, and keeps its login through a storage state', async t => {
  const [cwd, profile] = [await makeFolder(t, FILES), ['--profile', 'profile']];
  await evaluate(cwd, [...profile, '--url', `${site.origin}/login`], '1');
  const { value, stderr } = await evaluate(cwd, [...profile, '--storage-state', 'state.json'], COOKIES);
  assert.equal(value, 'state');
  assert.match(stderr, NOTICE);
  assert.equal((await evaluate(cwd, profile, COOKIES)).value, 'mine');
});

const MAKE_JAR = `import sqlite3, sys
with sqlite3.connect(sys.argv[1]) as jar:
    jar.execute('CREATE TABLE cookies (host_key TEXT, name TEXT, encrypted_value BLOB)')
    jar.execute('INSERT INTO cookies VALUES (?, ?, ?)', ('mail.test', 'sid', b'v11' + bytes(range(200, 232))))`;

async function assertRefused(home: string, profile: string, command = ['eval', '1']) {
  const contents = () => readdir(join(home, profile), { recursive: true });
  const before = await contents();
  const { status, stderr } = await runCommand([...command, '--profile', profile], { cwd: home, env: { HOME: home } });
  assert.deepEqual([status, await contents()], [2, before], `${command[0]} on ${profile}: ${stderr}`);
  assert.match(stderr, /normal browser.*--cdp/);
}

test("--profile refuses a folder with cookies from the system's keyring", async t => {
  const home = await makeFolder(t, {
    'tests/one.md': markdownOf({}, 'await page.title();'),
  });
  for (const path of ['old/Default/Cookies', 'new one #1/Profile 2/Network/Cookies']) {
    const jar = join(home, path);
    await mkdir(dirname(jar), { recursive: true });
    execFileSync('python3', ['-c', MAKE_JAR, jar]);
    const bytes = await readFile(jar);
    await assertRefused(home, path.split('/')[0]);
    assert.deepEqual(await readFile(jar), bytes);
  }
  await assertRefused(home, 'old', ['run']);
  await assertRefused(home, 'old', ['serve', site.origin, '--port', '0', '--no-open']);
});

test("--profile refuses a browser's usual folder, by any path", async t => {
  const home = await makeFolder(t, {
    '.config/chromium/Default/Preferences': '{}',
    '.config/google-chrome/Local State': '{}',
  });
  await symlink(join(home, '.config/chromium'), join(home, 'link'));
  for (const profile of ['.config/google-chrome/', '.config/chromium/Default', 'link'])
    await assertRefused(home, profile);
});

test("a dialog in one of the user's other tabs is left to them, and an agent closes no tab of theirs", async t => {
  const { server, client } = await startServer(t, [site.origin, ...CDP], { cwd: await makeFolder(t) });
  const [session, mcp] = [new Console(client), await Mcp.overHttp(t, `${server.url}/mcp`)];
  const own = await ask('Target.createTarget', { url: `${site.origin}/mail?ask` });
  t.after(() => ask('Target.closeTarget', { targetId: own.targetId }));
  const socket = new WebSocket(`${browser.httpUrl.replace('http', 'ws')}/devtools/page/${own.targetId}`);
  await once(socket, 'open');
  t.after(() => socket.terminate());
  const heard: { id?: number; method?: string; result?: { result?: { value: unknown } } }[] = [];
  socket.on('message', data => heard.push(JSON.parse(String(data))));
  const send = (id: number, method: string, params = {}) => socket.send(JSON.stringify({ id, method, params }));
  await eventually('the tab', async () =>
    (await tabs()).some(({ url, title }) => /ask$/.test(url) && title === 'Mail'),
  );
  send(1, 'Page.enable');
  const entry = assert.rejects(session.run(`await page.waitForTimeout(60_000)`), /Stopped|cancel/i);
  send(2, 'Runtime.evaluate', { expression: `confirm('Send?')` });
  await eventually('the dialog', () => heard.some(({ method }) => method === 'Page.javascriptDialogOpening'));
  await session.call('cancel').then(() => entry);
  send(3, 'Page.handleJavaScriptDialog', { accept: true });
  assert.equal((await eventually('its answer', () => heard.find(({ id }) => id === 2))).result?.result?.value, true);

  await mcp.use('browser_tabs', { action: 'switch', index: 1 });
  await mcp.use('browser_close');
  await assertUnharmed();
});
