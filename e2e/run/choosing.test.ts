// Arguments and patterns choose the same tests under both runners.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { makeFolder } from '../server/harness';
import { footlightRun, linkPlaywright, namesOf, playwrightTest } from './harness';

const IMPORTS = `import { test } from '@playwright/test';`;
const lone = (name: string) => `${IMPORTS} test('${name}', () => {})`;

const folder = await makeFolder(
  { after },
  {
    'playwright.config.ts': `export default { testDir: 'tests', ...eval('({' + (process.env.FIELDS ?? '') + '})') }`,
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
    'tests/store/Basket.spec.ts-snapshots/page.png': 'not a script',
    'elsewhere/account.spec.ts': lone('outside'),
  },
);
await linkPlaywright(folder);

const [ONE, TWO] = ['outer › one @fast @smoke', 'outer › inner › two @smoke'];

async function bothChoose(expected: string[], args: string[], env?: Record<string, string>) {
  for (const runner of [playwrightTest, footlightRun]) {
    const run = await runner(folder, args, env);
    assert.deepEqual([run.status, namesOf(run)], [0, expected.toSorted()], `${runner.name}: ${run.output}`);
  }
}

for (const [args, expected] of [
  [['account'], ['top', ONE, TWO, 'mine']],
  [['basket'], ['basket']],
  [['/Basket/'], ['basket']],
  [['store/.*count'], ['mine']],
  [['(?<!my-)account'], ['top', ONE, TWO]],
  [['tests/account.spec.ts:3'], [ONE, TWO]],
  [['account.spec.ts:5'], [TWO]],
  [['tests/account.spec.ts:4:3'], [ONE]],
  [
    ['account:2', 'tests/store/Basket.spec.ts'],
    ['top', 'basket'],
  ],
  [
    ['tests/store/my-account.spec.ts', 'my-acc', 'account:2'],
    ['top', 'mine'],
  ],
  [['--grep', '(?=.*@fast)(?=.*@smoke)'], [ONE]],
  [['--grep', '^(?!.*ACCOUNT)'], ['basket']],
] satisfies [string[], string[]][]) {
  test(`the arguments ${args.join(' ')}`, () => bothChoose(expected, args));
}

for (const [fields, expected] of [
  [String.raw`testMatch: /^(?!.*account).*\.spec\.ts$/`, ['basket']],
  [String.raw`testMatch: /Basket\.spec/`, ['basket']],
  [String.raw`testIgnore: /(?<!my-)account/`, ['basket', 'mine']],
  [String.raw`testMatch: /STORE\/[\w-.]+t\.spec[^]ts/i`, ['basket', 'mine']],
  [String.raw`testMatch: /[/]\p{Lu}\w+\.spec/u`, ['basket']],
  [`testMatch: 'B*.spec.ts', fullyParallel: 'true', expect: { timeout: null }`, ['basket']],
] satisfies [string, string[]][]) {
  test(`the config ${fields}`, () => bothChoose(expected, [], { FIELDS: fields }));
}

test('--project takes wildcards and any case', async () => {
  const FIELDS = `projects: [{ name: 'Phone (small)', testMatch: 'B*.spec.ts' }, { name: 'desk', testMatch: 'my-*' }]`;
  await bothChoose(['basket'], ['--project=phone (*'], { FIELDS });
  await bothChoose(['mine'], ['--project=DESK', '--workers=50%'], { FIELDS });
});

for (const [title, fields, expected] of [
  ['with no testDir, .gitignore counts', '', ['_u', '10', '2', 'a/z', 'a-b', 'a', 'B']],
  [
    'a testDir is searched whole',
    `testDir: 'named'`,
    ['named/.made/a', 'named/dist/a', 'named/target/a', 'named/test-results/a'],
  ],
  [
    'respectGitIgnore holds in a testDir',
    `testDir: 'named', respectGitIgnore: true`,
    ['named/.made/a', 'named/target/a', 'named/test-results/a'],
  ],
] satisfies [string, string, string[]][]) {
  test(`${title}, and files run in dictionary order`, async t => {
    const inNamed = ['.made', 'dist', 'node_modules', 'target', 'test-results'].map(name => `named/${name}/a`);
    const names = ['B', 'a', 'a/z', 'a-b', '10', '2', '_u', 'copy.built', ...inNamed];
    const project = await makeFolder(t, {
      'playwright.config.ts': `export default Promise.resolve({ workers: 1, ${fields} })`,
      '.gitignore': '/named\n*.built.spec.ts\n',
      'named/.gitignore': 'dist/\n',
      ...Object.fromEntries(names.map(name => [`${name}.spec.ts`, lone(name)])),
    });
    await linkPlaywright(project);
    for (const runner of [playwrightTest, footlightRun]) {
      const { cases, output } = await runner(project);
      assert.deepEqual(
        cases.map(({ name }) => name),
        expected,
        `${runner.name}: ${output}`,
      );
    }
  });
}

test('forbidOnly looks only at the tests that are chosen', async t => {
  const project = await makeFolder(t, {
    'playwright.config.ts': 'export default { forbidOnly: true }',
    'a.spec.ts': `${lone('plain')}; test.only('marked', () => {})`,
  });
  await linkPlaywright(project);
  for (const runner of [playwrightTest, footlightRun]) {
    assert.deepEqual(namesOf(await runner(project, ['--grep', 'plain'])), ['plain'], runner.name);
  }
});

test('--grep takes inline flags and Unicode classes too', async () => {
  assert.deepEqual(namesOf(await footlightRun(folder, ['--grep', String.raw`/(?i) M\p{L}NE$/`])), ['mine']);
});

for (const [args, message] of [
  [['basket', 'acount'], /acount: there is no such file or folder, and no test file's path matches it/],
  [['/basket.spec/'], /no test file's path matches it/],
  [['*.spec.ts'], /\*\.spec\.ts: there is no such file or folder, and it is not a regular expression/],
  [[':3'], /:3: there is no such file or folder/],
  [['account:7'], /No tests found in account:7/],
  [['--grep', '(?=open'], /\(\?=open is not a regular expression/],
] satisfies [string[], RegExp][]) {
  test(`no test runs with ${args.join(' ')}`, async () => {
    const { status, output, cases } = await footlightRun(folder, args);
    assert.deepEqual([status, cases], [2, []], output);
    assert.match(output, message);
  });
}
