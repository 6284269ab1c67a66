// `routeFromHAR`, on files that Playwright has recorded, and Playwright on files that we have.
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { chromium } from '@playwright/test';
import { eventually } from '../support/deadline';
import { launchOptions } from '../support/playwright';
import { Console, makeFolder, refusal, startServer, startSite } from './harness';

const site = await startSite(
  { after },
  {
    '/old': { status: 302, headers: { location: '/shop' }, body: '' },
    '/shop': { headers: { 'set-cookie': ['a=1', 'b=2'] }, body: '<title>Café</title>' },
    '/moved': { status: 301, headers: { location: '/fruit.json' }, body: '' },
    '/fruit.json': '["pear"]',
    '/echo': { echo: true, body: '' },
    '/other.txt': 'live',
  },
);
const folder = await makeFolder({ after }, { 'secret.txt': 'secret', 'hars/empty.har': '{}' });
const { client } = await startServer({ after }, ['about:blank'], { cwd: folder });
const browser = await chromium.launch(launchOptions());
after(() => browser.close());

const READ = `(async () => {
  const post = async body => (await (await fetch('/echo', { method: 'POST', body })).json()).body;
  const form = new FormData();
  form.set('name', 'Ada');
  const posted = [await post('one'), await post('two'), (await post(form)).includes('Ada')];
  return [location.pathname, document.title, document.cookie, await (await fetch('/moved')).json(), posted];
})()`;
const VISIT = `await page.goto('${site.origin}/old'); await page.evaluate(${JSON.stringify(READ)})`;
const SEEN = ['/shop', 'Café', 'a=1; b=2', ['pear'], ['one', 'two', true]];

async function visitInPlaywright(path: string, options = {}) {
  const context = await browser.newContext();
  await context.routeFromHAR(join(folder, path), options);
  const page = await context.newPage();
  await page.goto(`${site.origin}/old`);
  await page.waitForURL('**/shop');
  const seen = await page.evaluate(READ);
  await context.close();
  return seen;
}

for (const [path, updateContent] of [
  ['hars/embedded.har', 'embed'],
  ['hars/attached.har', 'attach'],
  ['hars/packed.zip', 'attach'],
]) {
  test(`Playwright's ${path} answers in place of the server`, async t => {
    assert.deepEqual(await visitInPlaywright(path, { update: true, updateContent }), SEEN);
    const requests = site.requests.filter(url => url !== '/favicon.ico').length;
    const session = await Console.open(t, client);
    assert.deepEqual(await session.value(`await context.routeFromHAR('${path}'); ${VISIT}`), SEEN);
    assert.equal(site.requests.filter(url => url !== '/favicon.ico').length, requests);
  });
}

test('a request that is not in the file is aborted, unless it is to fall back or is not asked for', async t => {
  const session = await Console.open(t, client, `${site.origin}/shop`);
  const fetchWith = (options: object) =>
    session.value(`await page.unrouteAll();
      await page.routeFromHAR('hars/embedded.har', ${JSON.stringify(options)});
      await page.evaluate(() => fetch('/other.txt').then(it => it.text(), () => 'aborted'))`);
  assert.equal(await fetchWith({}), 'aborted');
  assert.equal(await fetchWith({ notFound: 'fallback' }), 'live');
  assert.equal(await fetchWith({ url: '**/fruit.json' }), 'live');
});

test('`update` writes a file that Playwright replays', async t => {
  const session = await Console.open(t, client);
  // Added first, so it is written first.
  await session.run(`await page.routeFromHAR('new/shop.zip', { update: true })`);
  await session.run(`await page.routeFromHAR('new/shop.har', { update: true }); ${VISIT}`);
  await eventually('the last entry', async () =>
    (await readFile(join(folder, 'new/shop.har'), 'utf8').catch(() => '')).includes('pear'),
  );
  assert.deepEqual(await visitInPlaywright('new/shop.har'), SEEN);
  await eventually('the zip', () => visitInPlaywright('new/shop.zip').catch(() => false));
});

test('a bad file is named, and an attachment cannot lead out of its folder', async t => {
  const session = await Console.open(t, client, `${site.origin}/shop`);
  const failure = async (path: string, code = 'SCRIPT_ERROR') =>
    (await refusal(session.run(`await page.routeFromHAR('${path}')`), code)).message;
  assert.match(await failure('none.har'), /^page\.routeFromHAR: none\.har: /);
  assert.match(await failure('secret.txt'), /secret\.txt is not JSON/);
  assert.match(await failure('hars/empty.har'), /has no log\.entries/);
  assert.match(await failure('../outside.har', 'NOT_ALLOWED'), /is outside/);

  const request = { method: 'GET', url: `${site.origin}/other.txt`, headers: [] };
  const response = { status: 200, headers: [], content: { _file: '../secret.txt' } };
  await writeFile(
    join(folder, 'hars/prying.har'),
    `\ufeff${JSON.stringify({ log: { entries: [{ request, response }] } })}`,
  );
  const fetched = await session.value(`await page.routeFromHAR('hars/prying.har');
    await page.evaluate(() => fetch('/other.txt').then(it => it.text(), () => 'aborted'))`);
  assert.equal(fetched, 'aborted');
});
