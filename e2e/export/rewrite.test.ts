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

function exported(to: 'ts' | 'python', steps: [description: string, code: string][]): string {
  const texts = steps.map(([description, code]) => ({ description, code }));
  const test = { name: 'Steps', baseUrl: null, secrets: [], use: {}, steps: texts };
  return rewrite({ op: 'export', to, test }).result;
}

const SAVE = `await page.getByRole('button', { name: 'Save' }).click();`;
const REPEATING: [string, string][] = [
  ['Open /books?page=2', `await page.goto('/books?page=2');`],
  ['Click the "Save" button', SAVE],
  ['Type "Dune Mess…" into the "Title" field', `await page.getByLabel('Title').fill('Dune Messiah');`],
  ['Type $PASSWORD into the "Password" field', `await page.getByLabel('Password').fill(process.env.PASSWORD);`],
  ['Check that the text "Saved" is shown', `await expect(page.getByText('Saved')).toBeVisible();`],
  ['Check that the dialog is closed', `await expect(page.getByRole('dialog')).toBeHidden();`],
  ['Wait 50 ms', `await page.waitForTimeout(50);`],
];
const TELLING: [string, string][] = [
  ['Click Save before the draft expires', SAVE],
  ['Save', SAVE],
  ['Click the "Save" button', `await page.getByTestId('primary').click();`],
];

for (const to of ['ts', 'python'] as const) {
  test(`a ${to} export has a comment only where it says more than the code`, () => {
    const file = exported(to, [...REPEATING, ...TELLING]);
    const comments = [...file.matchAll(/^ +(?:\/\/|#) (.*)/gm)].map(([, words]) => words);
    assert.deepEqual(
      comments,
      TELLING.map(([description]) => description),
    );
    assert.match(file, /goto.*\n.*Save.*\n.*Title/);
  });
}
