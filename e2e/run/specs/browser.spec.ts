// Contexts, pages and requests, and the options that they inherit.
import { expect, test } from '@playwright/test';
import { tracer } from './support/trace';

const { log } = tracer('browser');
const headersOf = async (request, path = '/echo') => {
  const { headers } = await (await request.get(path)).json();
  return [headers.cookie, headers['x-suite']];
};

test('needs no context', ({ browser }) => log(browser.contexts().length, browser.version()));

test('leaves state behind', async ({ page, context, request }) => {
  page.on('close', () => log('page closed'));
  await context.addInitScript(() => Object.assign(window, { marked: true }));
  await page.goto('/login');
  await page.evaluate(() => localStorage.setItem('seen', 'yes'));
  log(await headersOf(page.request), await headersOf(request));
  await context.route('**/*', route => route.abort());
});

test('finds none of it', async ({ page, context, browser }) => {
  await page.goto('/');
  await expect(page).toHaveURL('/');
  log(await page.evaluate(() => [localStorage.length, 'marked' in window]), await context.cookies());
  log(await page.getByTestId('go').innerText(), browser.contexts().length);
});

test.describe('with options', () => {
  const cookie = { name: 'theme', value: 'dark', domain: '127.0.0.1', path: '/', expires: -1 };
  test.use({
    locale: 'de-DE',
    viewport: { width: 500, height: 400 },
    storageState: { cookies: [{ ...cookie, httpOnly: false, secure: false, sameSite: 'Lax' }], origins: [] },
  });

  test('that a second context inherits', async ({ request, browser, playwright }) => {
    const page = await browser.newPage({ viewport: { width: 300, height: 200 } });
    await page.goto('/');
    log(await page.evaluate(() => [navigator.language, innerWidth, document.cookie]));
    await page.close();
    log(browser.contexts().length, await headersOf(request), await headersOf(await playwright.request.newContext()));
  });
});

test('pauses for nobody, and forgets to await', async ({ page }) => {
  await page.pause();
  void page.waitForResponse('/never');
});

test('options that do not go together are refused', async ({ browser }) => {
  for (const options of [
    { viewport: null },
    { viewport: null, deviceScaleFactor: undefined, isMobile: true },
    { proxy: { server: 'socks4://127.0.0.1:1', username: 'a' } },
    { proxy: { server: 'socks5://127.0.0.1:1', username: 'a', password: 'b' } },
    { timezoneId: 'Mars/Base' },
    { userAgent: '' },
  ]) {
    try {
      const page = await browser.newPage(options);
      log(await page.evaluate(() => navigator.userAgent.includes('Chrome')));
      await page.close();
    } catch (error) {
      log(error.message.replace(/^[\w.]+: /, ''));
    }
  }
});
