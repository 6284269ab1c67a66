// Explains random locators on the differential test's unruly pages. No fix is expected, but any that is offered must work.
// EXPLAIN_SEED is the first seed, and EXPLAIN_PAGES the number of pages.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import type { Explanation } from '../../clients/typescript/src/generated';
import { generatePage, toDocument } from '../differential/pages';
import { generateQuestions } from '../differential/questions';
import { Random } from '../differential/random';
import type { Engine } from '../support/engine';
import { startOracle } from '../support/oracle';
import { startProduct, type Product } from '../support/product';
import { seedsFrom, Tab } from './stage';

const SEEDS = seedsFrom(Number(process.env.EXPLAIN_SEED ?? 1), Number(process.env.EXPLAIN_PAGES ?? 4));
const LOCATORS = 30;

let product: Product;
let oracle: Engine;
let footlight: Tab;
let playwright: Tab;

before(async () => {
  product = await startProduct();
  oracle = await startOracle();
  footlight = new Tab(product, await product.createSession());
  playwright = new Tab(oracle, await oracle.createSession());
});

after(() => Promise.all([product?.stop(), oracle?.stop()]));

for (const seed of SEEDS) {
  test(`on page ${seed}, each failure has a reason and each suggestion matches one element`, async () => {
    const random = new Random(seed);
    const load = `await page.setContent(${JSON.stringify(toDocument(generatePage(random)))})`;
    await Promise.all([footlight.run(load), playwright.run(load)]);

    const locators = generateQuestions(random, LOCATORS).flatMap(
      question => /^matches\((.*)\)$/s.exec(question)?.[1] ?? [],
    );
    assert.equal(locators.length, LOCATORS);
    for (const locator of locators) {
      const expected = await playwright.run<number>(`${locator}.count()`).catch(() => undefined);
      // Some are malformed on purpose.
      if (expected === undefined) continue;
      const code = `${locator}.${random.pick(['click()', `fill('x')`, 'check()', 'innerText()'])}`;
      const { count, reasons, suggestions } = await product
        .call<Explanation>('explainLocator', { sessionId: footlight.sessionId, code })
        .catch(error => assert.fail(`${code}: ${error}`));
      assert.equal(count, expected, code);
      assert.ok(count === 1 || reasons.length > 0, `${code} has no reason`);
      for (const suggestion of suggestions) {
        const locator = suggestion.opens ? suggestion.code.replace(/^await |\.click\(\);$/g, '') : suggestion.code;
        assert.equal(await playwright.run(`${locator}.count()`), 1, `${code} → ${suggestion.code}`);
      }
    }
  });
}
