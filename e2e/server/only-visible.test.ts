// The editor's help in a context with `locateOnlyVisible`.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Console, refusal, startServer } from './harness';

const session = new Console((await startServer({ after })).client);
await session.run(`
  await browser.newContext({ locateOnlyVisible: true });
  await page.setContent('<p hidden>Sold out</p><p>In stock</p><button>Reserve</button>')`);

const countOf = async (code: string) => ((await session.call('previewLocator', { code })) as { count: number }).count;

async function explanationOf(code: string) {
  const error = await refusal(session.run(code, 300), 'TIMEOUT');
  return error.details?.explanation as { reasons: string[]; suggestions: { entry: string }[] };
}

test('the matches of a locator are the visible ones, and those of a selector are all', async () => {
  assert.equal(await countOf(`page.locator('p')`), 1);
  assert.equal(await countOf(`page.textContent('p')`), 2);
});

test('a hidden element is named as the cause, with no fix that would fail again', async () => {
  const { reasons, suggestions } = await explanationOf(`await page.getByText("Sold out").textContent()`);
  assert.match(reasons.join(), /"Sold out" is hidden/);
  assert.deepEqual(suggestions, []);
});

test('a fix is written into the entry, and works', async () => {
  const [fix] = (await explanationOf(`await page.getByText('In stok').first().innerText()`)).suggestions;
  assert.ok(fix);
  assert.equal(await session.value(fix.entry), 'In stock');
});
