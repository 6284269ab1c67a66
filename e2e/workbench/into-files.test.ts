// A recording goes into the user's own files, with a base URL that lasts.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { makeFolder, refusal, startSite } from '../server/harness';
import { Bench, codes, serveProject } from './bench';

const site = await startSite(
  { after },
  {
    '/app/list': '<h1>List</h1><a href="/one" target=_blank>One</a>',
    '/one': `<h1>One</h1><button onclick="window.open('/two')">Two</button>`,
    '/two': `<button onclick="document.title = 'Done'">Finish</button>`,
    '/busy': `<button onclick="setTimeout(() => { for (const end = Date.now() + 1500; Date.now() < end; ); }, 200)">Finish</button>`,
    '/legacy': `<iframe title=Legacy src="javascript:'<button onclick=top.document.title=1>Ledger</button>'"></iframe>`,
  },
);
const project = await makeFolder({ after });
const server = await serveProject({ after }, project, []);
const read = (path: string) => readFile(join(project, path), 'utf8');

test("the demo shop's port is no base URL, and the site that a person has gone to is", async t => {
  const bench = await Bench.watch(t, server.url);
  await bench.write(`await page.goto('/cart');`);
  await bench.ask('saveTest', { path: 'shop.md' });
  assert.doesNotMatch(await read('shop.md'), /baseUrl|127\.0\.0\.1/);

  await bench.ask('newTest');
  await bench.run(`await page.goto('${site.origin}/app/list?page=2')`);
  await bench.ask('startRecording');
  await bench.ask('stopRecording');
  await bench.ask('saveTest', { path: 'own.md' });
  assert.match(await read('own.md'), new RegExp(`baseUrl: ${site.origin}/\n[^]*goto\\('/app/list\\?page=2'\\)`));
});

test('a query is no part of a base URL', async t => {
  const bench = await Bench.create(t, server.url, `${site.origin}/app/list?page=2#top`);
  await bench.write(`await page.goto('/one');`);
  await bench.ask('saveTest', { path: 'query.md' });
  assert.match(await read('query.md'), new RegExp(`baseUrl: ${site.origin}/app/\n`));
});

test('a test is saved as a spec or for pytest, and chosen steps are exported', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  const [, second] = await bench.write(`await page.goto('/one');`, `await page.getByText('Two').click();`);
  for (const path of ['e2e/a.spec.ts', 'e2e/test_a.py']) await bench.ask('saveTest', { path });
  assert.match(await read('e2e/a.spec.ts'), /from '@playwright\/test'[^]*getByText\('Two'\)/);
  assert.match(await read('e2e/test_a.py'), /def test_[^]*get_by_text\("Two"\)/);
  assert.equal((await bench.ask('getTest')).path, null);

  const conflict = await refusal(bench.call('saveTest', { path: 'e2e/a.spec.ts' }), 'INVALID_REQUEST');
  assert.equal(conflict.details.conflict, 'e2e/a.spec.ts');
  assert.match((await refusal(bench.call('saveTest', { path: 'a.ts' }), 'INVALID_REQUEST')).message, /\.spec\.ts/);

  const { text } = await bench.ask<{ text: string }>('exportTest', { to: 'js', steps: [second] });
  assert.deepEqual([/getByText/.test(text), /goto/.test(text)], [true, false]);
});

test('a popup of a popup is recorded, and a picked assertion goes to its tab', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  await bench.run(`await page.goto('/app/list')`);
  await bench.ask('startRecording');
  for (const [selector, next] of [
    ['a', '/one'],
    ['button', '/two'],
  ]) {
    await bench.click(selector);
    await bench.hear(`"url":"${site.origin}${next}","loading":false`);
  }
  await bench.click('button');
  await bench.ask('addAssertion', { code: `await expect(page.getByText('Finish')).toBeVisible();` });
  await bench.ask('stopRecording');
  const recorded = codes(await bench.ask('getTest'));
  assert.match(recorded[2] ?? '', /const page3Promise = page2\.waitForEvent\('popup'\)/);
  assert.deepEqual(recorded.slice(3), [
    `await page3.getByRole('button', { name: 'Finish' }).click();`,
    `await expect(page3.getByText('Finish')).toBeVisible();`,
  ]);
  assert.equal((await bench.ask('runTest')).hasPassed, true);
});

test('an assertion that is added as the recording stops is kept', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  await bench.run(`await page.goto('/busy')`);
  await bench.ask('startRecording');
  // Both calls then wait for the page, and go on at the same moment.
  await bench.run(`await page.click('button'); await page.waitForTimeout(250)`, 30_000);
  const code = `await expect(page.getByText('Finish')).toBeVisible();`;
  await Promise.all([bench.ask('stopRecording'), bench.ask('addAssertion', { code })]);
  assert.equal(codes(await bench.ask('getTest')).at(-1), code);
});

test('a frame that a script has made is recorded, picked and in the tree', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  await bench.run(`await page.goto('/legacy')`);
  const box = (await bench.value(`frameLocator('iframe').locator('button').boundingBox()`)) as { x: number; y: number };
  const point = { x: box.x + 5, y: box.y + 5 };
  assert.match(JSON.stringify(await bench.ask('suggestLocators', point)), /"role":"button","name":"Ledger"/);
  assert.match(JSON.stringify(await bench.ask('getAccessibilityTree')), /Ledger/);

  await bench.ask('startRecording');
  for (const type of ['mouseMove', 'mouseDown', 'mouseUp']) await bench.call('sendInput', { type, ...point });
  await bench.ask('stopRecording');
  assert.match(codes(await bench.ask('getTest'))[1] ?? '', /Legacy.*'Ledger' \}\)\.click/);
  await bench.ask('runTest');
  assert.equal(await bench.value('page.title()'), '1');
});
