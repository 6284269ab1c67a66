// The built-in planner reaches each goal, and the test that it leaves reaches it again on real Playwright.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { after, test } from 'node:test';
import { promisify } from 'node:util';
import { Console, makeFolder } from '../server/harness';
import { launchOptions, linkPlaywright, PLAYWRIGHT_CLI } from '../support/playwright';
import { GOALS } from './goals';
import { startSites } from './sites';

const { client, urlOf } = await startSites({ after }, ['--allow-destructive', '--timeout', '20000']);
const specs: Record<string, string> = {};

test('the built-in planner reaches', { concurrency: 2 }, async suite => {
  const runs = GOALS.map(({ page, goal, check, password = '' }, index) =>
    suite.test(goal, async t => {
      const session = await Console.open(t, client, urlOf(page));
      const { status, summary } = (await session.call('runGoal', { goal })) as { status: string; summary: string };
      assert.equal(status, 'done', summary);
      await session.run(check);
      await session.call('saveGoalAsTest');
      const { text } = (await session.call('exportTest', { to: 'ts' })) as { text: string };
      if (password) assert.match(text, /fill\(process\.env\.PASSWORD\b/);
      specs[`goal-${index + 1}.spec.ts`] = `${text}
        test.beforeEach(() => { process.env.PASSWORD = '${password}'; });
        test.afterEach(async ({ page }) => { const { expect } = test; ${check} });`;
    }),
  );
  await Promise.all(runs);
});

test('the exports pass on real Playwright', async t => {
  const use = { actionTimeout: 15_000, launchOptions: launchOptions() };
  const config = `export default ${JSON.stringify({ workers: 2, timeout: 60_000, reporter: 'line', use })};`;
  const cwd = await makeFolder(t, { ...specs, 'playwright.config.ts': config });
  await linkPlaywright(cwd);
  const { stdout } = await promisify(execFile)(process.execPath, [PLAYWRIGHT_CLI, 'test'], { cwd }).catch(
    (error: { stdout: string; stderr: string }) => assert.fail(error.stdout + error.stderr),
  );
  assert.match(stdout, new RegExp(`\\b${GOALS.length} passed`));
});
