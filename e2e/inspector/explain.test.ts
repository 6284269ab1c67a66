// One page for each cause of a failing locator: the reason that `explainLocator` gives, and the fix that comes first.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import type { Explanation } from '../../clients/typescript/src/generated';
import { startProduct, type Product } from '../support/product';
import { serveSite, type Site } from '../support/site';
import { CASES } from './explain-cases';

const TIMEOUT_MS = 30_000;

let site: Site;
let product: Product;
let sessionId: string;

before(async () => {
  const pages = Object.fromEntries(CASES.map(({ html }, index) => [`/${index}`, { body: html }]));
  site = await serveSite({ ...pages, '/frame': { body: '<button>Sign in</button>' } });
  product = await startProduct();
  sessionId = await product.createSession();
});

after(() => Promise.all([product?.stop(), site?.close()]));

const run = async (code: string) => (await product.execute(sessionId, code, TIMEOUT_MS)).value;
const explain = (code: string) => product.call<Explanation>('explainLocator', { sessionId, code });
const bare = (code: string) => code.replace(/^page\./, '').replaceAll(': page.', ': ');

CASES.forEach(({ cause, code, reason, fix, counts }, index) => {
  test(cause, async () => {
    await run(`page.goto('${site.origin}/${index}')`);
    const { reasons, suggestions, links } = await explain(code);

    if (reason) assert.match(reasons.join('\n'), reason);
    else assert.deepEqual(reasons, []);
    assert.equal(suggestions[0] && bare(suggestions[0].code), fix);
    if (counts)
      assert.deepEqual(
        links.map(link => link.count),
        counts,
      );
    for (const suggestion of suggestions) {
      if (suggestion.opens) await run(suggestion.entry);
      else assert.equal(await run(`${suggestion.code}.count()`), 1, suggestion.code);
    }
    assert.doesNotMatch(JSON.stringify([reasons, suggestions]), /hunter2/);
  });
});

test('explaining leaves the page as it was', async () => {
  await run(`await page.setContent('<p style="height: 3000px"></p><button onclick="this.remove()">Pay</button>');
    await page.evaluate(() => {
      window.changes = 0;
      new MutationObserver(() => window.changes++).observe(document, { subtree: true, childList: true, attributes: true });
    })`);
  for (const name of ['Pay', 'Pya']) await explain(`getByRole('button', { name: '${name}' }).click()`);
  assert.deepEqual(await run('page.evaluate(() => [changes, scrollY, document.activeElement.localName])'), [
    0,
    0,
    'body',
  ]);
});
