// Seeded properties of reading pasted text. FUZZ_ROUNDS sets how many seeds are tried.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { prepare } from '../../server/script/runtime/src/language/prepare';
import { Misunderstood } from '../../server/script/runtime/src/language/syntax/tree';
import { sketch } from '../../server/script/runtime/src/language/translate';
import { loadCases } from '../conformance/format';
import { Random } from '../differential/random';
import { freshConsole, loadPasteCases } from './cases';
import { mutate, NESTINGS, randomLocator } from './generate';

const SEEDS = Array.from({ length: Number(process.env.FUZZ_ROUNDS ?? 2000) }, (_, index) => index + 1);

/** Whatever comes back must be usable: JavaScript that parses, or an error with a place in the text. */
function checkReadable(text: string): void {
  const prepared = prepare(text, freshConsole)?.prepared;
  if (prepared && 'error' in prepared) {
    const { line, column } = prepared.error.details as { line: number; column: number };
    assert.ok(column >= 1 && column <= (text.split('\n')[line - 1]?.length ?? -1) + 1, prepared.error.message);
  } else if (prepared?.from) {
    assert.ok(freshConsole.parses(prepared.code), prepared.code);
  }
  for (const language of ['JavaScript', 'Python', 'Java', 'C#'] as const) {
    try {
      sketch(text, language, freshConsole);
    } catch (error) {
      if (!(error instanceof Misunderstood)) throw error;
    }
  }
}

test('mutated and random text never throws', () => {
  const samples = loadPasteCases().map(each => each.text);
  for (const seed of SEEDS) {
    const random = new Random(seed);
    const text = mutate(random, random.chance(90) ? random.pick(samples) : '', samples);
    assert.doesNotThrow(() => checkReadable(text), `seed ${seed}: ${JSON.stringify(text)}`);
  }
});

test('deep nesting and long runs end, without overflowing the stack', () => {
  for (const start of ['', 'page.get_by_text(', 'page.navigate(', 'await Page.GotoAsync(']) {
    for (const nesting of NESTINGS)
      assert.doesNotThrow(() => checkReadable(start + nesting.repeat(5000)), start + nesting);
  }
});

test('the JavaScript of the conformance cases is left as it is', () => {
  const cases = loadCases(fileURLToPath(new URL('../conformance/cases', import.meta.url)));
  const steps = cases.flatMap(each => each.steps);
  assert.ok(steps.length > 1000);
  const changed = steps.map(step => step.code).filter(code => prepare(code, freshConsole));
  assert.deepEqual(changed, []);
});

test('a locator written in any language becomes the same JavaScript', () => {
  /** The calls that the code makes, with their arguments. */
  const callsOf = (code: string): unknown => {
    const recorder = (calls: unknown[]): unknown =>
      new Proxy(
        {},
        {
          get: (_, name) =>
            name === 'toJSON' ? () => calls : (...args: unknown[]) => recorder([...calls, name, args]),
        },
      );
    const value: unknown = new Function('page', `return ${code}`)(recorder([]));
    return JSON.stringify(value, (_, each: unknown) => (each instanceof RegExp ? String(each) : each));
  };
  for (const seed of SEEDS.slice(0, SEEDS.length / 4)) {
    const wanted = callsOf(randomLocator(new Random(seed), 'JavaScript'));
    for (const language of ['Python', 'Java', 'C#'] as const) {
      const text = randomLocator(new Random(seed), language);
      const prepared = prepare(text, freshConsole)?.prepared ?? { code: text };
      assert.ok('code' in prepared, text);
      assert.equal(callsOf(prepared.code), wanted, text);
    }
  }
});
