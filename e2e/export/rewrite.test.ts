// Console entries as steps, and what an export refuses.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readCases } from './cases';
import { problemLines, rewrite } from './rewriter';

for (const { name, input, heading, wanted } of readCases('steps.cases')) {
  test(`as a step: ${name}`, () => {
    const reply = rewrite({ op: 'step', code: input });
    if ('problems' in reply) return assert.deepEqual(['problem', problemLines(reply.problems)], [heading, wanted]);
    assert.deepEqual(reply.result, { description: heading, code: wanted });
    assert.equal(rewrite({ op: 'step', code: wanted }).result.code, wanted, 'a step needs no more mending');
  });
}

for (const { name, input, heading, wanted } of readCases('refusals.cases')) {
  test(`refused: ${name}`, () => {
    const steps = input.split('\n~~~\n').map(code => ({ description: 'A step', code }));
    const reply = rewrite({ op: 'export', to: heading, test: { name, baseUrl: null, secrets: [], use: {}, steps } });
    assert.equal('problems' in reply ? problemLines(reply.problems) : reply.result, wanted);
  });
}
