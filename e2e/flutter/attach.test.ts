// A Flutter app that was running before the product came, and one on a phone.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { chromium } from 'playwright-core';
import { Console, startServer } from '../server/harness';
import { startChromium } from '../support/chromium';
import { startApp } from './app';
import { openKitchen, PATIENCE } from './kitchen';

test('the first look at an app that was running already sees it', async t => {
  const app = await startApp(t, 'skwasm');
  const running = await startChromium();
  after(running.stop);
  const owner = await chromium.connectOverCDP(running.httpUrl);
  const [page] = owner.contexts()[0].pages();
  await page.goto(app.url);
  await page.waitForFunction(() => document.title === 'Kitchen', undefined, { timeout: 0 });
  assert.equal(await page.locator('flt-semantics').count(), 0);
  await owner.close();

  const console = new Console((await startServer(t, [...PATIENCE, '--cdp', running.httpUrl])).client);
  assert.equal(await console.value(`getByRole('checkbox').count()`), 1);
  await console.run(`await getByLabel('Email').fill('ada'); await getByTestId('save').click()`);
  await app.received(['route', '/'], ['email', 'ada'], ['save']);
});

test('on a phone, where semantics are switched on in another way and pixels are dense', async t => {
  const { app, console } = await openKitchen(t, 'canvaskit', ['--device', 'Pixel 7']);
  await console.run(
    `await getByLabel('Email').fill('ada'); await getByTestId('save').tap(); await getByText('Item 30').tap()`,
  );
  await app.received(['route', '/'], ['email', 'ada'], ['save'], ['Item', 30]);
});
