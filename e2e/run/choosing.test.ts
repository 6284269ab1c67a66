// Which tests the arguments and flags of `footlight run` choose, among specs and Markdown tests.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { footlightRun, namesOf } from './harness';
import { configOf, IMPORTS, makeProject, markdownOf, takeNotes } from './project';

const lone = (name: string) => `${IMPORTS} test('${name}', () => {})`;
const STEP = 'expect(1).toBe(1);';

const folder = await makeProject(
  { after },
  {
    'playwright.config.ts': configOf({ testDir: 'tests' }),
    'tests/account.spec.ts': `${IMPORTS}
      test('top', { tag: '@fast' }, () => {});
      test.describe('outer', () => {
        test('one @fast @smoke', () => {});
        test.describe('inner', () => {
          test('two @smoke', () => {});
        });
      });`,
    'tests/store/Basket.spec.ts': lone('basket'),
    'tests/store/my-account.spec.ts': lone('mine'),
    'tests/store/basket-helper.ts': 'throw new Error("not a spec")',
    'tests/store/refund.md': markdownOf({ name: 'Refund @smoke @fast' }, STEP),
    'tests/welcome.md': markdownOf({ name: 'Welcome' }, STEP),
    'elsewhere/account.spec.ts': lone('outside'),
  },
);

const [ONE, TWO, REFUND] = ['outer › one @fast @smoke', 'outer › inner › two @smoke', 'Refund @smoke @fast'];

async function chosen(args: string[]): Promise<string[]> {
  const run = await footlightRun(folder, args);
  assert.equal(run.status, 0, run.output);
  return namesOf(run);
}

for (const [title, args, expected] of [
  ['a pattern, in any case', ['(?<!my-)ACCOUNT', 'welc'], ['top', ONE, TWO, 'Welcome']],
  ['a folder', ['tests/store'], ['basket', 'mine', REFUND]],
  ['a line, and a pattern with its case', ['tests/account.spec.ts:3:7', '/Basket/'], [ONE, TWO, 'basket']],
  ['a Markdown test alone', ['tests/welcome.md'], ['Welcome']],
  ['--grep, which sees tags', ['--grep', '^(?!.*outer)(?=.*@fast)'], ['top', REFUND]],
] satisfies [string, string[], string[]][]) {
  test(title, async () => assert.deepEqual(await chosen(args), expected.toSorted()));
}

test('--shard runs each test exactly once', async () => {
  const [first, second] = [await chosen(['--shard', '1/2']), await chosen(['--shard', '2/2'])];
  assert.ok(first.length > 0 && second.length > 0);
  assert.deepEqual([...first, ...second].sort(), ['top', ONE, TWO, 'basket', 'mine', REFUND, 'Welcome'].sort());
});

test('--config names the config, and --project takes wildcards and any case', async t => {
  const project = await makeProject(t, {
    'playwright.config.ts': 'throw new Error("the wrong config")',
    'ci.config.ts': configOf({ projects: [{ name: 'Phone (small)' }, { name: 'desk' }, { name: 'tablet' }] }),
    'a.spec.ts': `${IMPORTS} test('a', ({}, info) => note(info.project.name, true))`,
  });
  const run = await footlightRun(project, ['--config', 'ci.config.ts', '--project=phone (*', '--project', 'DESK']);
  assert.equal(run.status, 0, run.output);
  assert.deepEqual(await takeNotes(project), { 'Phone (small)': true, desk: true });
});

for (const [args, message] of [
  [['basket', 'acount'], /acount: there is no such file or folder, and no test file's path matches it/],
  [['*.spec.ts'], /\*\.spec\.ts: there is no such file or folder, and it is not a regular expression/],
  [['--grep', 'nothing'], /No tests found/],
  [['--grep', '(?=open'], /regular expression/],
  [['--shard', '3/2'], /3\/2/],
  [['--project', 'nope'], /nope/],
] satisfies [string[], RegExp][]) {
  test(`no test runs with ${args.join(' ')}`, async () => {
    const { status, output, cases } = await footlightRun(folder, args);
    assert.deepEqual([status, cases], [2, []], output);
    assert.match(output, message);
  });
}
