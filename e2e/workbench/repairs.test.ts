// A repair keeps the scope and the record that its step meant. Each case is a step that fails on its page.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { makeFolder, startSite } from '../server/harness';
import { Bench, serveProject } from './bench';
import { PAGES } from './repair-cases';

const site = await startSite({ after }, Object.fromEntries(PAGES.map(({ html }, index) => [`/${index}`, html])));
const server = await serveProject({ after }, await makeFolder({ after }), [site.origin, '--timeout', '100']);
const bench = await Bench.watch({ after }, server.url);

/** Makes the code the last step, and goes on from there, so that one page serves many cases. */
async function repairsOf(step: number | undefined, code: string): Promise<string[]> {
  await bench.edit('update', { step, code });
  const error = (await bench.ask('runTest', { kind: 'continue' })).steps.at(-1)?.error;
  assert.ok(error?.details.explanation, `The step must fail at its locator: ${error?.message}`);
  return error.details.explanation.suggestions.map(fix => fix.entry);
}

PAGES.forEach(({ name, refused, repaired }, index) => {
  test(name, async t => {
    const [, step] = await bench.write(`await page.goto('/${index}', { timeout: 30_000 });`, `throw new Error();`);
    await bench.ask('runTest', { kind: 'all' });
    for (const code of refused) {
      await t.test(`no repair: ${code}`, async () => assert.deepEqual(await repairsOf(step, `await ${code};`), []));
    }
    for (const [code, slip, mended] of repaired) {
      await t.test(`one repair: ${code}`, async () => {
        assert.deepEqual(await repairsOf(step, `await ${code};`), [`await ${code.replace(slip, mended)};`]);
      });
    }
  });
});

test('the reasons say that the record is missing, and name one that is there', async () => {
  await bench.run(`await page.setContent('<ul><li>Grace <button>Delete</button></ul>')`);
  const code = `getByRole('listitem').filter({ hasText: 'Radia' }).getByRole('button').click()`;
  const { reasons, suggestions } = await bench.ask<{ reasons: string[]; suggestions: unknown[] }>('explainLocator', {
    code,
  });
  assert.match(reasons.join(' '), /no listitem with the text "Radia".*in the item with the text "Grace"/);
  assert.deepEqual(suggestions, []);
});
