// `FOOTLIGHT_LOG`: enough for a bug report, and no secret.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runCommand, startSite } from './harness';

test('the log follows an action down to CDP, without what it typed', async t => {
  const site = await startSite(t, { '/': '<label>Password <input type="password"></label>' });
  const code = `await page.getByLabel('Password').fill('hunter2-Zebra');
    await page.getByText('hunter2-Zebra').click({ timeout: 50 }).catch(() => {});`;
  const logOf = async (level: string) =>
    (await runCommand(['eval', '--url', `${site.origin}/?token=a1b2c3d4e5f6`, code], { env: { FOOTLIGHT_LOG: level } }))
      .stderr;

  const all = await logOf('trace');
  assert.match(all, /action\{api="locator\.fill"\}.* cdp: command .*method=Input\.insertText/);
  assert.match(all, /action\{api="locator\.click"\}.* failed code=TIMEOUT/);
  assert.doesNotMatch(all, /hunter2|a1b2c3d4e5f6/);

  const traffic = await logOf('cdp=trace');
  assert.match(traffic, /cdp: reply/);
  assert.doesNotMatch(traffic, /failed code/);
});
