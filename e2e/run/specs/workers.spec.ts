// Service workers: the options of their context, who hears them, and blocking them.
import { expect, test } from '@playwright/test';
import { tracer } from './support/trace';

const { log } = tracer('workers');
const register = (page, script = '/sw.js') =>
  page.evaluate(
    script =>
      navigator.serviceWorker
        .register(script)
        .then(() => navigator.serviceWorker.ready)
        .then(Boolean),
    script,
  );

test('a service worker has the options of its context, and closes with it', async ({ browser, context }) => {
  const own = await browser.newContext({
    userAgent: 'Probe/1',
    locale: 'de-DE',
    extraHTTPHeaders: { 'x-team': 'qa' },
    httpCredentials: { username: 'a', password: 'b' },
  });
  const page = await own.newPage();
  await page.goto('/');
  await register(page);
  const [worker] = own.serviceWorkers();
  log(own.serviceWorkers().length, context.serviceWorkers().length);
  const { headers } = await worker.evaluate(() => fetch('/echo').then(it => it.json()));
  log(headers['user-agent'], headers['accept-language'], headers['x-team']);
  log(await worker.evaluate(() => fetch('/private').then(it => it.status)));
  worker.on('close', () => log('closed'));
  await own.close();
  log(await worker.evaluate('1').catch(error => error.message));
});

test('what it logs is heard on its pages', async ({ context }) => {
  const heard: string[] = [];
  const other = process.env.SITE?.replace('127.0.0.1', 'localhost');
  for (const [name, url] of Object.entries({ inside: '/app/', outside: '/', elsewhere: `${other}/app/` })) {
    const page = await context.newPage();
    await page.goto(url);
    page.on('console', message => heard.push(`${name}: ${message.text()}`));
  }
  context.on('console', message => heard.push(`context: ${message.text()}`));
  await register(context.pages()[0], '/app/sw.js');
  const [worker] = context.serviceWorkers();
  await Promise.all([context.waitForEvent('console'), worker.evaluate(() => console.log('hello'))]);
  log(heard.sort(), (await context.pages()[0].consoleMessages()).map(String));
});

test.describe('blocked', () => {
  test.use({ serviceWorkers: 'block' });

  test('none is registered, and a warning says so', async ({ page, context }) => {
    await page.goto('/');
    const [message, result] = await Promise.all([
      page.waitForEvent('console'),
      page.evaluate(() => navigator.serviceWorker.register('/sw.js').then(String)),
    ]);
    log(message.type(), message.text(), result, context.serviceWorkers().length);
    log(await page.evaluate(() => navigator.serviceWorker.getRegistrations().then(all => all.length)));
  });

  test('a page that cannot have any is left alone', async ({ page }) => {
    await page.goto('data:text/html,<p>Plain</p>');
    await expect(page.getByText('Plain')).toBeVisible();
    log(await page.evaluate(() => 'serviceWorker' in navigator), await page.pageErrors());
  });
});

test('the option is allow or block', async ({ browser }) => {
  log(await browser.newContext({ serviceWorkers: 'never' }).catch(error => error.message));
});
