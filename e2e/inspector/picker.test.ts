// Picks every interactive element on each page, and holds every locator and assertion offered to real Playwright.
// PICKER_SEED is the first seed of the generated pages, and PICKER_PAGES their number. PICKER_VERBOSE prints each pick.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { messageOf } from '../support/engine';
import { scenesFor, seedsFrom, Stage } from './stage';
import { targetsIn } from './targets';

const SEEDS = seedsFrom(Number(process.env.PICKER_SEED ?? 1), Number(process.env.PICKER_PAGES ?? 3));

const CSS_OR_POSITION = /\b(locator|frameLocator|nth|first|last)\(/;
const GENERATED_NAME = /\bcss-\w|__\d|:r\d|\b_r_\w|mui-\d|ember\d/;
const PASSWORDS = /hunter2|correct horse/;

const totals = { elements: 0, locators: 0, assertions: 0, plain: 0, plainInFrame: 0 };
let stage: Stage;

before(async () => {
  stage = await Stage.open(SEEDS);
});

after(() => stage?.close());

for (const scene of scenesFor(SEEDS)) {
  test(`on ${scene.name}, every candidate is the picked element and every assertion holds`, async () => {
    await stage.show(scene);
    const targets = await targetsIn(stage.footlight);
    assert.ok(targets.length >= 4, `only ${targets.length} elements can be picked`);

    const faults: string[] = [];
    for (const { key, x, y } of targets) {
      const { candidates, assertions } = await stage.suggest(x, y);
      if (process.env.PICKER_VERBOSE) console.log(candidates.map(({ code }) => code).join('\n    '));
      if (!candidates.length || !assertions.length) faults.push(`${key}: nothing is offered`);
      for (const { code } of candidates) {
        const keys = await stage.playwright.keysOf(code);
        if (keys.length !== 1 || keys[0] !== key) faults.push(`${key}: ${code} matches ${JSON.stringify(keys)}`);
      }
      for (const { code } of assertions) {
        await stage.playwright.run(code, 2000).catch(error => faults.push(`${key}: ${code}\n${messageOf(error)}`));
      }
      for (const { code } of [...candidates, ...assertions]) {
        if (GENERATED_NAME.test(code) || PASSWORDS.test(code)) faults.push(`${key}: ${code} should not be offered`);
      }

      const first = candidates[0]?.code ?? '';
      const inFrame = first.replace(/^.*(\.contentFrame\(\)|frameLocator\((?:'(?:\\.|[^'])*')\))/, '');
      totals.elements++;
      totals.locators += candidates.length;
      totals.assertions += assertions.length;
      if (!CSS_OR_POSITION.test(first)) totals.plain++;
      if (!CSS_OR_POSITION.test(inFrame)) totals.plainInFrame++;
    }
    assert.deepEqual(faults, []);
  });
}

test('most first choices need no CSS or position', context => {
  const share = (count: number) => `${((100 * count) / totals.elements).toFixed(1)}%`;
  context.diagnostic(`${totals.elements} elements, ${totals.locators} locators, ${totals.assertions} assertions`);
  context.diagnostic(
    `no CSS or position: ${share(totals.plainInFrame)}; in the frame steps either: ${share(totals.plain)}`,
  );
  assert.ok(totals.plainInFrame > 0.8 * totals.elements);
});
