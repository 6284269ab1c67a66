// Service workers over time: kept in a profile, already running, or stopped by the browser.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { chromium } from '@playwright/test';
import { startChromium } from '../support/chromium';
import { Console, evaluateOnce, makeFolder, startServer, startSite } from './harness';

const site = await startSite(
  { after },
  {
    '/': '<p>Home</p>',
    '/sw.js': `var requests = 0;
      addEventListener('activate', event => event.waitUntil(clients.claim()));
      addEventListener('fetch', event => { requests++; event.respondWith(fetch(event.request)) });`,
  },
);

const REGISTER = `await page.goto('${site.origin}/');
  await page.evaluate(() => new Promise(done => {
    navigator.serviceWorker.oncontrollerchange = () => done(true);
    navigator.serviceWorker.register('/sw.js');
  }))`;
const MOCK = `await context.route('**/who', route => route.fulfill({ body: String(route.request().serviceWorker()?.url()) }))`;
const ASK = `page.evaluate(() => fetch('/who').then(it => it.text()))`;
const SCRIPT = `${site.origin}/sw.js`;

test('one that a profile has kept is routed', async t => {
  const profile = ['--profile', join(await makeFolder(t), 'profile')];
  await evaluateOnce(profile, REGISTER);
  assert.equal(await evaluateOnce([...profile, '--url', site.origin], `${MOCK}; ${ASK}`), SCRIPT);
});

test('one that runs before --cdp attaches is listed and routed', async t => {
  const running = await startChromium();
  t.after(running.stop);
  const attach = ['--cdp', running.httpUrl];
  await evaluateOnce(attach, REGISTER);
  const code = `${MOCK}; [await ${ASK}, context.serviceWorkers().map(it => it.url())]`;
  assert.deepEqual(await evaluateOnce(attach, code), [SCRIPT, [SCRIPT]]);
});

test('one that the browser has stopped starts afresh, and is still routed', async t => {
  const running = await startChromium();
  t.after(running.stop);
  const session = new Console((await startServer(t, ['--cdp', running.httpUrl])).client);
  await session.run(`${REGISTER}; ${MOCK}; const [worker] = context.serviceWorkers(); await ${ASK}; await ${ASK}`);

  const other = await chromium.connectOverCDP(running.httpUrl);
  const [page] = other.contexts().flatMap(context => context.pages());
  assert.ok(page);
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('ServiceWorker.enable');
  await cdp.send('ServiceWorker.stopAllWorkers');
  await other.close();

  assert.deepEqual(await session.value(`[await ${ASK}, await worker.evaluate(() => requests)]`), [SCRIPT, 1]);
});

test('a session sees only its own', async t => {
  const { client } = await startServer(t);
  const [first, second] = [new Console(client), new Console(client, await client.createSession())];
  await first.run(REGISTER);
  await second.run(`await page.goto('${site.origin}/')`);
  assert.equal(await first.value('context.serviceWorkers().length'), 1);
  assert.deepEqual(await second.value(`${MOCK}; [await ${ASK}, context.serviceWorkers().length]`), ['undefined', 0]);
});
