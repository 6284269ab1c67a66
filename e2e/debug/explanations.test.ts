// What `footlight debug` puts a failure down to, at its hold and while the call is still waiting.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FAILED_SAVE, NEAR_MISS, startCustomers, TOKENS } from '../run/customers';
import { IMPORTS, makeProject, PLAYWRIGHT_TEST } from '../run/project';
import { eventually } from '../support/deadline';
import { debugConfigOf, firstReason, firstSuggestion, startDebug } from './harness';

test('a hold and a waiting call are explained by the requests of the page', async t => {
  const app = await startCustomers(t);
  const cwd = await makeProject(t, {
    'playwright.config.ts': debugConfigOf(app.origin, { timeout: 0, expect: { timeout: 100 } }),
    'a.spec.ts': `${IMPORTS}
      test('saves', async ({ page }) => {
        await page.goto('/');
        // From here on Footlight is surely attached.
        await page.pause();
        await Promise.all([page.waitForResponse(/page=1/, { timeout: 0 }), page.getByText('Orders').click()]);
        await page.waitForResponse('**/api/orders', { timeout: 100 }).catch(() => {});

        await page.getByRole('button', { name: 'Save' }).click();
        await page.locator('[data-answered]').waitFor({ timeout: 0 });
        await expect.soft(page.getByRole('heading', { name: 'Customer saved' })).toBeVisible();
        await expect.soft(page).toHaveTitle('Saved');
        await expect(page.getByRole('status')).toHaveText('Saved', { timeout: 600_000 });
      });`,
  });
  const debug = await startDebug(t, cwd, PLAYWRIGHT_TEST);
  await debug.client.call('watch', { pictures: false });
  await debug.nextHalt({ reason: 'pause' });
  await debug.resume();

  assert.match(firstReason(await debug.nextHalt({ reason: 'call' })), NEAR_MISS);
  await debug.resume();

  const unsaved = await debug.nextHalt({ reason: 'call' });
  assert.match(firstReason(unsaved), FAILED_SAVE);
  assert.equal(firstSuggestion(unsaved), '');
  for (const token of Object.values(TOKENS)) assert.ok(!JSON.stringify(unsaved).includes(token), token);
  await debug.resume({ action: 'skip' });

  const { error } = await debug.nextHalt({ reason: 'call', code: "await expect(page).toHaveTitle('Saved');" });
  assert.match(error?.details?.explanation?.reasons[0] ?? '', FAILED_SAVE);
  assert.deepEqual(error?.details?.explanation?.links, []);
  await debug.resume({ action: 'skip' });

  const waiting = () => debug.calls().find(call => call.title.includes('toHaveText'))?.explanation ?? undefined;
  assert.match((await eventually('explanation of the waiting call', waiting)).reasons[0] ?? '', FAILED_SAVE);
  assert.equal(await debug.currentHalt(), undefined);
  await debug.resume({ action: 'stop' });
  await debug.end();
});
