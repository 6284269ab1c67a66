// `--cdp` on a Chromium that was started apart: as the user's own, and as a remote service with a key.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { makeProject } from '../run/project';
import { WebSocketServer } from 'ws';
import { connect } from '../../clients/typescript/src';
import { type Owner, runCommand, startServer, startSite } from '../server/harness';
import { type BareChromium, startChromium } from '../support/chromium';
import { eventually } from '../support/deadline';
import { relay } from '../support/relay';
import { listen } from '../support/site';
import { failure, inPage } from './harness';

const KEY = 's3cret-key';
const site = await startSite(
  { after },
  {
    '/mail': {
      body: '<title>Mail</title><input aria-label="Draft">',
      headers: { 'set-cookie': 'sid=7' },
    },
    '/files': `<input type="file" onchange="files[0].text().then(text => (out.textContent = files[0].name + ' ' + text))">
    <p id="out"></p><a href="/report.txt" download>Report</a>`,
    '/report.txt': 'All is well',
    '/ran': 'Noted',
  },
);
const browsers = await Promise.all([startChromium(), startChromium()]);
browsers.forEach(browser => after(browser.stop));

const tabsOf = async ({ httpUrl }: BareChromium) =>
  (await (await fetch(`${httpUrl}/json/list`)).json()).filter(({ type }) => type === 'page');

/** Stands before a browser as a hosted service does: nothing passes without the key. It keeps what is sent. */
async function startService(owner: Owner, { socketUrl }: BareChromium) {
  const hasKey = ({ url }) => new URL(url, 'http://service').searchParams.get('key') === KEY;
  const sent: string[] = [];
  const server = http.createServer((request, response) => {
    if (!hasKey(request) || !request.url.startsWith('/json/version')) return void response.writeHead(401).end();
    response.end(JSON.stringify({ webSocketDebuggerUrl: `ws://${request.headers.host}/browser?key=${KEY}` }));
  });
  new WebSocketServer({ server, verifyClient: ({ req }) => hasKey(req) }).on('connection', outer => {
    relay(outer, socketUrl, { toBrowser: message => (sent.push(message), message) });
  });
  const { port, close } = await listen(server);
  owner.after(close);
  return { host: `127.0.0.1:${port}`, sent, close };
}

test("it uses the user's tab and login, and leaves the browser with its tabs as they are", async t => {
  const [browser] = browsers;
  const [blank] = await tabsOf(browser);
  await fetch(`${browser.httpUrl}/json/new?${site.origin}/mail`, { method: 'PUT' });
  await fetch(`${browser.httpUrl}/json/close/${blank.id}`);
  const [tab] = await eventually('the tab', async () => {
    const tabs = await tabsOf(browser);
    return tabs.length === 1 && tabs[0].title === 'Mail' && tabs;
  });

  const { server } = await startServer(t, ['--cdp', browser.httpUrl]);
  const agent = await connect(server.url);
  assert.equal((await agent.getScreenSummary()).screenTitle, 'Mail');
  await agent.enterText('label="Draft"', 'Dear Ann');
  await failure(agent.resetAppState(), 'NOT_ALLOWED');
  assert.equal(await inPage(agent, 'document.cookie'), 'sid=7');
  const guest = await connect(server.url, { session: 'fresh' });
  await guest.navigate(`${site.origin}/files`);
  assert.equal(await inPage(guest, 'document.cookie'), '');
  await server.stop();
  assert.equal(await server.exited, 0);

  await eventually("the user's tab alone", async () => (await tabsOf(browser)).map(({ id }) => id).join() === tab.id);
  const later = await runCommand(['eval', '--cdp', browser.socketUrl, `getByLabel('Draft').inputValue()`]);
  assert.equal(later.stdout.trim(), 'Dear Ann', later.stderr);
});

test('a service is reached by ws:// or http:// with a key, and takes uploads and gives downloads', async t => {
  const { host, sent } = await startService(t, browsers[1]);
  const spec = `import { expect, test } from '@playwright/test';
    test('files', async ({ page }) => {
      await page.goto('${site.origin}/files');
      await page.locator('input').setInputFiles('note.txt');
      await expect(page.locator('#out')).toHaveText('note.txt Hello');
      const download = page.waitForEvent('download');
      await page.getByText('Report').click();
      await (await download).saveAs('saved.txt');
    });`;
  for (const address of [`ws://${host}/browser?key=${KEY}`, `http://${host}?key=${KEY}`]) {
    const cwd = await makeProject(t, { 'note.txt': 'Hello', 'files.spec.ts': spec });
    const { status, stdout, stderr } = await runCommand(['run', 'files.spec.ts', '--cdp', address], { cwd });
    assert.equal(status, 0, stdout + stderr);
    assert.equal(await readFile(join(cwd, 'saved.txt'), 'utf8'), 'All is well');
    // A browser on another machine could not open a path of this one.
    assert.deepEqual(
      sent.filter(message => message.includes(cwd)),
      [],
    );
  }
});

test('the key is in no error', async t => {
  const { host, close } = await startService(t, browsers[1]);
  const refuses = async (address: string) => {
    const { status, stdout, stderr } = await runCommand(['eval', '--cdp', address, '1'], {
      env: { FOOTLIGHT_LOG: 'debug' },
    });
    assert.equal(status, 2, stderr);
    assert.ok(stderr.includes(host), stderr);
    assert.doesNotMatch(stdout + stderr, /s3cret/);
    return stderr;
  };
  for (const scheme of ['ws', 'http']) assert.match(await refuses(`${scheme}://${host}/?key=s3cret-but-wrong`), /401/);
  await close();
  for (const scheme of ['ws', 'http']) await refuses(`${scheme}://ann:${KEY}@${host}/?key=${KEY}`);
});

test('two shards on two browsers run each test once, in contexts of their own', async t => {
  const names = ['a', 'b', 'c', 'd'];
  const spec = name => `import { expect, test } from '@playwright/test';
    test('${name}', async ({ page, context }) => {
      expect(await context.cookies()).toEqual([]);
      await page.goto('${site.origin}/mail');
      await page.goto('${site.origin}/ran?${name}');
    });`;
  const cwd = await makeProject(t, Object.fromEntries(names.map(name => [`${name}.spec.ts`, spec(name)])));
  const before = await Promise.all(browsers.map(async browser => (await tabsOf(browser)).length));
  const shares = await Promise.all(
    browsers.map(async (browser, index) => {
      const { host, sent } = await startService(t, browser);
      const args = ['run', '.', '--cdp', `ws://${host}/?key=${KEY}`, '--shard', `${index + 1}/2`];
      const { status, stdout, stderr } = await runCommand(args, { cwd });
      assert.equal(status, 0, stdout + stderr);
      await eventually('its tabs to close', async () => (await tabsOf(browser)).length === before[index]);
      return names.filter(name => sent.some(message => message.includes(`/ran?${name}`)));
    }),
  );
  assert.deepEqual(shares, [
    ['a', 'b'],
    ['c', 'd'],
  ]);
  assert.equal(site.requests.filter(url => url.startsWith('/ran')).length, 4);
});

test('a tab with a dialog open is left out with a notice, and the others are used', async t => {
  const browser = await startChromium();
  t.after(browser.stop);
  const asking = await startSite(t, { '/': `<script>navigator.sendBeacon('/asked'); alert('Stay')</script>` });
  await fetch(`${browser.httpUrl}/json/new?${asking.origin}/`, { method: 'PUT' });
  await eventually('the dialog', async () => asking.requests.includes('/asked'));
  const code = `await context.addCookies([]); await page.goto('${site.origin}/mail'); [context.pages().length, await page.title()]`;
  const { status, stdout, stderr } = await runCommand(['eval', '--cdp', browser.httpUrl, code]);
  assert.equal(status, 0, stderr);
  assert.match(stdout, /1,\s*.Mail./);
  assert.match(stdout + stderr, /The tab at http:\S+ does not answer/);
  assert.equal((await tabsOf(browser)).length, 2);
});

test('a Chrome that serves only its socket is reached there', async t => {
  const server = http.createServer((_, response) => void response.writeHead(404).end());
  new WebSocketServer({ server, path: '/devtools/browser' }).on('connection', outer => {
    relay(outer, browsers[1].socketUrl, {});
  });
  const { port, close } = await listen(server);
  t.after(close);
  const { status, stdout, stderr } = await runCommand(['eval', '--cdp', String(port), 'context.pages().length > 0']);
  assert.deepEqual([status, stdout.trim()], [0, 'true'], stderr);
});

test('a browser that is too old is refused with its version', async t => {
  const server = http.createServer();
  new WebSocketServer({ server }).on('connection', socket =>
    socket.on('message', message => {
      const result = { product: 'Chrome/99.0.4844.51', userAgent: '' };
      socket.send(JSON.stringify({ id: JSON.parse(String(message)).id, result }));
    }),
  );
  const { port, close } = await listen(server);
  t.after(close);
  const { stderr } = await runCommand(['eval', '--cdp', `ws://127.0.0.1:${port}`, 'page.url()']);
  assert.match(stderr, /Chrome\/99\.0\.4844\.51, and Footlight needs \d+ or later/);
});
