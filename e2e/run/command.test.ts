// What `footlight run` prints, how it spreads and retries tests, and its exit codes.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeFolder } from '../server/harness';
import { withDeadline } from '../support/deadline';
import { supervise } from '../support/process';
import { BINARY } from '../support/product';
import { footlightRun, statusesOf, withBrowser } from './harness';
import { configOf, type Files, IMPORTS, makeProject, makeWebServer, markdownOf, takeNotes } from './project';

const PASSING = { 'a.spec.ts': `${IMPORTS} test('a', () => note('ran', true))` };

test("the lines are Footlight's own, and the config's reporters still write their files", async t => {
  const reporter = [['list'], ['line'], ['dot'], ['json', { outputFile: 'out.json' }], ['html', { open: 'never' }]];
  const folder = await makeProject(t, {
    'playwright.config.ts': configOf({ reporter }),
    'tests/a.spec.ts': `${IMPORTS}
      test('adds', () => console.log('said once'));
      test.describe('sums', () => test('are known to be wrong', () => { test.fail(); expect(1).toBe(2) }));
      test('subtracts', () => expect(3 - 1).toBe(1));`,
  });
  const run = await footlightRun(folder);
  assert.deepEqual(
    [run.status, statusesOf(run)],
    [1, { adds: 'passed', 'sums › are known to be wrong': 'passed', subtracts: 'failed' }],
    run.output,
  );
  assert.match(run.output, /✓ tests\/a\.spec\.ts:2 › adds/);
  assert.match(run.output, /✗ tests\/a\.spec\.ts:4 › subtracts.*Expected: 1.*Received: 2/s);
  assert.match(run.output, /^1 failed, 2 passed \(.+\)$/m);
  assert.equal(run.output.match(/^\s*said once$/gm)?.length, 1, run.output);
  // This is how each of Playwright's terminal reporters begins.
  assert.doesNotMatch(run.output, /Running 3 tests using/);

  const { stats } = JSON.parse(await readFile(join(folder, 'out.json'), 'utf8'));
  assert.deepEqual([stats.expected, stats.unexpected], [2, 1]);
  assert.ok(existsSync(join(folder, 'playwright-report/index.html')));
});

test("a test's output comes while it runs", async t => {
  const cwd = await makeProject(t, {
    'a.spec.ts': `${IMPORTS} test('talks', async () => {
      test.setTimeout(0);
      console.log('first', 'words');
      while (!fs.existsSync('heard')) await new Promise(resolve => setTimeout(resolve, 20));
    })`,
  });
  const run = supervise(spawn(BINARY, ['run'], { cwd, env: { ...process.env, ...withBrowser() }, detached: true }));
  t.after(run.stop);
  await run.waitForOutput('stdout', /first words/);
  await writeFile(join(cwd, 'heard'), '');
  assert.equal(await withDeadline(run.exited, 60_000, 'end of the run'), 0, run.output.stdout + run.output.stderr);
});

test('--workers and --retries win over the config', async t => {
  const folder = await makeProject(t, {
    'playwright.config.ts': configOf({ workers: 1, retries: 0, fullyParallel: true, projects: [{}] }),
    // Neither ends until both have begun.
    'a.spec.ts': `${IMPORTS}
      for (const [name, other] of [['one', 'two'], ['two', 'one']]) test(name, async ({}, { retry }) => {
        fs.writeFileSync(name, '');
        await expect.poll(() => fs.existsSync(other), { timeout: 25_000 }).toBe(true);
        note(name, retry);
        if (name === 'two') expect(retry).toBe(1);
      });`,
  });
  const { status, output } = await footlightRun(folder, ['--workers', '2', '--retries', '1']);
  assert.deepEqual([status, await takeNotes(folder)], [0, { one: 0, two: 1 }], output);
  assert.match(output, /1 flaky/);
});

const { url: unanswered } = await makeWebServer();

for (const [title, files, message] of [
  ['a spec that does not parse', { ...PASSING, 'bad.spec.ts': 'const = 1' }, /bad\.spec\.ts/],
  ['a config that throws', { ...PASSING, 'playwright.config.ts': 'throw new Error("no stage")' }, /no stage/],
  [
    'a globalSetup that fails',
    {
      ...PASSING,
      'playwright.config.ts': configOf({ globalSetup: './seed.ts' }),
      'seed.ts': 'export default () => { throw new Error("no database") }',
    },
    /no database/,
  ],
  [
    'a webServer that ends early',
    { ...PASSING, 'playwright.config.ts': configOf({ webServer: { command: 'node missing.cjs', url: unanswered } }) },
    /Cannot find module/,
  ],
  [
    'test.only under forbidOnly',
    {
      'playwright.config.ts': configOf({ forbidOnly: true }),
      'a.spec.ts': `${IMPORTS} test.only('a', () => note('ran', true))`,
    },
    /forbidOnly|forbid-only/,
  ],
  ['a config with no tests', { 'playwright.config.ts': configOf() }, /No tests found/],
] satisfies [string, Files, RegExp][]) {
  test(`${title} is exit 2`, async t => {
    const folder = await makeProject(t, files);
    const { status, output } = await footlightRun(folder);
    assert.deepEqual([status, await takeNotes(folder)], [2, {}], output);
    assert.match(output, message);
  });
}

for (const [title, files] of Object.entries({
  specs: PASSING,
  'a config': { 'playwright.config.ts': configOf(), 'a.md': markdownOf({}, 'expect(1).toBe(1);') },
})) {
  test(`with ${title} and no Playwright, exit 2 says how to install it`, async t => {
    const { status, output, cases } = await footlightRun(await makeFolder(t, files));
    assert.deepEqual([status, cases], [2, []], output);
    assert.match(output, /npm install --save-dev @playwright\/test/);
  });
}
