// Holds `prepare` to the cases in cases/, and the API table to Playwright's declarations.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { API_TABLE } from '../../server/script/runtime/src/language/api/table';
import { prepare } from '../../server/script/runtime/src/language/prepare';
import { freshConsole, loadPasteCases, outcomeOf } from './cases';
import { declaredTable } from './declared-api';

for (const { id, text, wanted } of loadPasteCases()) test(id, () => assert.equal(outcomeOf(text), wanted));

test('unwrapping leaves the code on its own lines and columns', () => {
  const unwrapped = loadPasteCases().filter(({ wanted }) => wanted.startsWith('JavaScript'));
  assert.ok(unwrapped.length > 10);
  for (const { id, text } of unwrapped) {
    const prepared = prepare(text, freshConsole)?.prepared;
    assert.ok(prepared && 'code' in prepared, id);
    assert.equal(prepared.code.length, text.length, id);
    for (const { index, 0: start } of prepared.code.matchAll(/\b(page|await|locator)\b/g)) {
      assert.ok(text.startsWith(start, index), id);
    }
  }
});

test("the API table agrees with Playwright's declarations", () => {
  assert.equal(API_TABLE, declaredTable(), 'Run: node --import tsx e2e/language/declared-api.ts');
});
