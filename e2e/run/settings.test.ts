// What a spec runs with: `test.use`, then flags and variables, then the config, and never the console's settings.
import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { test, type TestContext } from 'node:test';
import { evaluateOnce } from '../server/harness';
import { startChromium } from '../support/chromium';
import { eventually } from '../support/deadline';
import { launchOptions } from '../support/playwright';
import { listen } from '../support/site';
import { GC_ARGUMENT, startApp } from './app';
import { type Environment, footlightRun, withBrowser } from './harness';
import { BROWSER, type Config, configOf, type Files, IMPORTS, makeProject, makeWebServer, takeNotes } from './project';

const stateOf = (value: string) =>
  JSON.stringify({
    cookies: [{ name: 'sid', value, domain: '127.0.0.1', path: '/', expires: -1, sameSite: 'Lax' }],
    origins: [],
  });

// The limits under test are too short for anything that must work, so those calls have their own.
const SPEC = `${IMPORTS}
  const look = name => async ({ page, context }) => {
    await page.goto('/facts?' + name, { timeout: 30_000 });
    const attribute = await page.getByTestId('mark').innerText({ timeout: 30_000 });
    const missing = page.locator('video');
    const tab = await context.newPage();
    const limitOf = call => call.then(() => 'worked', error => Number(/(\\d+)ms/.exec(error.message)[1]));
    const limits = await Promise.all([missing.click(), tab.goto('/never'), expect(missing).toBeVisible()].map(limitOf));
    note(name, { attribute, limits });
  };
  test('plain', look('plain'));
  test.describe(() => {
    test.use({
      baseURL: process.env.OWN_APP,
      viewport: { width: 900, height: 500 },
      locale: 'it-IT',
      timezoneId: 'Asia/Tokyo',
      testIdAttribute: 'data-testid',
      storageState: 'own.json',
      actionTimeout: 44,
      navigationTimeout: 45,
    });
    test('own', look('own'));
  });`;

/** A project whose config sets all that a flag can, and an app for each place that a base URL can come from. */
async function makeConfigured(t: TestContext, files: Files = {}, settings: Config = {}) {
  const apps = { config: await startApp(t), given: await startApp(t), own: await startApp(t) };
  const use = {
    baseURL: apps.config.origin,
    viewport: { width: 600, height: 400 },
    locale: 'fr-FR',
    timezoneId: 'Europe/Paris',
    testIdAttribute: 'data-qa',
    storageState: 'config.json',
    actionTimeout: 55,
    navigationTimeout: 66,
    launchOptions: { executablePath: BROWSER, args: [...launchOptions(BROWSER).args, GC_ARGUMENT] },
  };
  const folder = await makeProject(t, {
    'playwright.config.ts': configOf({ expect: { timeout: 77 }, use, ...settings }),
    'a.spec.ts': SPEC,
    ...Object.fromEntries(['config', 'flag', 'own'].map(name => [`${name}.json`, stateOf(name)])),
    ...files,
  });
  async function run(args: string[], env?: Environment) {
    const { status, output } = await footlightRun(folder, args, { OWN_APP: apps.own.origin, ...env });
    assert.equal(status, 0, output);
    return takeNotes(folder);
  }
  return { apps, folder, run };
}

const CONTEXT = ['width', 'locale', 'timezone', 'cookie', 'hasGc'] as const;

test('flags win over the config, and test.use over them', async t => {
  const { apps, run } = await makeConfigured(t);
  const notes = await run([
    ...['--base-url', apps.given.origin, '--viewport', '700x450', '--locale', 'de-DE', '--timezone', 'Europe/Berlin'],
    ...['--test-id-attribute', 'data-cy', '--storage-state', 'flag.json', '--timeout', '123'],
  ]);
  assert.deepEqual(apps.config.requests, []);
  assert.deepEqual(apps.given.facts(...CONTEXT), [
    { width: 700, locale: 'de-DE', timezone: 'Europe/Berlin', cookie: 'sid=flag', hasGc: true },
  ]);
  assert.deepEqual(apps.own.facts(...CONTEXT), [
    { width: 900, locale: 'it-IT', timezone: 'Asia/Tokyo', cookie: 'sid=own', hasGc: true },
  ]);
  assert.deepEqual(notes, {
    plain: { attribute: 'data-cy', limits: [123, 123, 123] },
    own: { attribute: 'data-testid', limits: [44, 45, 123] },
  });
});

test('variables win over the config too, and so do a device and a profile', async t => {
  const { apps, folder, run } = await makeConfigured(t);
  const profile = ['--profile', 'profile'];
  await evaluateOnce([...profile, '--url', `${apps.given.origin}/login`], 'page.title()', {
    cwd: folder,
    env: withBrowser(),
  });
  const notes = await run([...profile, '--device', 'iPhone 13', '--grep', 'plain'], {
    FOOTLIGHT_BASE_URL: apps.given.origin,
    FOOTLIGHT_LOCALE: 'de-DE',
    FOOTLIGHT_TIMEOUT: '123',
  });
  assert.deepEqual(apps.given.facts('width', 'isPhone', 'locale', 'timezone', 'cookie'), [
    { width: 390, isPhone: true, locale: 'de-DE', timezone: 'Europe/Paris', cookie: 'sid=ann' },
  ]);
  assert.deepEqual(notes, { plain: { attribute: 'data-qa', limits: [123, 123, 123] } });
});

test('footlight.toml and .env change nothing, and the webServer ends with the run', async t => {
  const [consoleApp, { url, webServer, files }] = [await startApp(t), await makeWebServer()];
  const { apps, run } = await makeConfigured(
    t,
    {
      ...files,
      '.env': 'STAGE=development',
      'footlight.toml': `base-url = "${consoleApp.origin}"\nviewport = "700x450"\nlocale = "de-DE"\ntimeout = 123
        timezone = "Europe/Berlin"\ntest-id-attribute = "data-cy"\nstorage-state = "flag.json"`,
      'stage.spec.ts': `${IMPORTS} test('plain stage', async () => {
        note('stages', [process.env.STAGE ?? 'unset', await (await fetch('${url}/STAGE')).text()]);
      })`,
    },
    { webServer },
  );
  assert.deepEqual(await run(['--grep', 'plain']), {
    plain: { attribute: 'data-qa', limits: [55, 66, 77] },
    stages: ['unset', 'unset'],
  });
  assert.deepEqual(apps.config.facts(...CONTEXT), [
    { width: 600, locale: 'fr-FR', timezone: 'Europe/Paris', cookie: 'sid=config', hasGc: true },
  ]);
  assert.deepEqual(consoleApp.requests, []);
  await eventually('end of the webServer', async () => !(await fetch(url).catch(() => undefined)));
});

/** A proxy that answers every request itself, and asks for a login. It keeps the last one given for each URL. */
async function startProxy(t: TestContext) {
  const logins: Record<string, string> = {};
  const { port, close } = await listen(
    createServer(({ url = '', headers: { authorization } }, response) => {
      if (url.endsWith('/private')) logins[url] = atob(authorization?.replace('Basic ', '') ?? '');
      response.writeHead(authorization ? 200 : 401, { 'www-authenticate': 'Basic realm=app' }).end('Proxied');
    }),
  );
  t.after(close);
  return { server: `http://127.0.0.1:${port}`, logins };
}

test("--proxy and --http-credentials win over the config, and only the app's origin gets the login", async t => {
  const [app, ofConfig, ofFlag] = [await startApp(t), await startProxy(t), await startProxy(t)];
  const folder = await makeProject(t, {
    'playwright.config.ts': configOf({
      use: {
        baseURL: app.origin,
        proxy: { server: ofConfig.server },
        httpCredentials: { username: 'config', password: 'wrong' },
      },
    }),
    'a.spec.ts': `${IMPORTS} test('a', async ({ page }) => {
      await page.goto('/private');
      await page.goto('${app.other}/private').catch(() => {});
    })`,
  });
  const { status, output } = await footlightRun(folder, ['--proxy', ofFlag.server, '--http-credentials', 'ann:sesame']);
  assert.equal(status, 0, output);
  assert.deepEqual(ofFlag.logins, { [`${app.origin}/private`]: 'ann:sesame', [`${app.other}/private`]: '' });
  assert.deepEqual([ofConfig.logins, app.requests], [{}, []]);
});

test('--cdp runs specs in that browser, and leaves it running', async t => {
  const [app, chromium] = [await startApp(t), await startChromium()];
  t.after(chromium.stop);
  const folder = await makeProject(t, {
    'playwright.config.ts': configOf({ use: { baseURL: app.origin } }),
    'a.spec.ts': `${IMPORTS} test('a', async ({ page }) => {
      await page.goto('/');
      const tabs = await (await fetch('${chromium.httpUrl}/json/list')).json();
      note('isThere', tabs.some(tab => tab.url === page.url()));
    })`,
  });
  const { status, output } = await footlightRun(folder, ['--cdp', chromium.httpUrl]);
  assert.deepEqual([status, await takeNotes(folder)], [0, { isThere: true }], output);
  assert.equal((await fetch(`${chromium.httpUrl}/json/version`)).status, 200);
});
