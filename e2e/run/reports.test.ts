// What the terminal, JUnit and the HTML report say of a spec's failures, and what they must not say.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { startApp } from './app';
import { type Environment, footlightRun, playwrightTest, statusesOf, unescape } from './harness';
import { configOf, IMPORTS, makeProject } from './project';

async function runWithReports(t: TestContext, spec: string, env?: Environment) {
  const app = await startApp(t);
  const folder = await makeProject(t, {
    'playwright.config.ts': configOf({ use: { baseURL: app.origin } }),
    'a.spec.ts': spec,
  });
  const run = await footlightRun(folder, ['--html', 'report'], env);
  assert.equal(run.status, 1, run.output);
  const read = (path: string) => readFile(join(folder, path), 'utf8');
  return { app, run, junit: await read('junit.xml'), html: await read('report/index.html') };
}

test('each locator failure is explained everywhere', async t => {
  const { run, html } = await runWithReports(
    t,
    `${IMPORTS}
    test.beforeEach(({ page }) => test.step('Open the form', () => page.goto('/')));
    test('an action, <b>marked</b> & "quoted"', async ({ page }, info) => {
      await info.attach('a remark', { body: 'attached words' });
      await Promise.all([
        page.waitForEvent('pageerror'),
        page.evaluate(() => setTimeout(() => { throw new Error(['the', 'page', 'broke'].join(' ')) })),
      ]);
      await page.getByRole('button', { name: 'Sav e' }).click({ timeout: 100 });
    });
    test('assertions', async ({ page }) => {
      await expect.soft(page.getByRole('button', { name: 'Publsh' })).toBeVisible({ timeout: 100 });
      // The soft one can only be explained on the page where it failed.
      await page.goto('/help');
      await expect(page.getByRole('button', { name: 'Thnks' })).toBeVisible({ timeout: 100 });
    });
    test('a click that outwaits its test', async ({ page }) => {
      test.setTimeout(4000);
      await page.getByRole('button', { name: 'Archve' }).click();
    });`,
  );
  const FIXES = {
    'an action, <b>marked</b> & "quoted"': ['Save'],
    assertions: ['Publish', 'Thanks'],
    'a click that outwaits its test': ['Archive'],
  };
  const htmlText = unescape(html.replace(/<[^>]*>/g, ''));
  for (const [name, fixes] of Object.entries(FIXES)) {
    await t.test(name, () => {
      assert.equal(statusesOf(run)[name], 'failed', run.output);
      const junit = run.cases.find(each => each.name === name)?.text ?? '';
      for (const text of [run.output, junit, htmlText]) {
        for (const fix of fixes) assert.match(text, new RegExp(`Why: [^]*Try: .*name: '${fix}'`));
      }
    });
  }
  await t.test("Playwright's own message and the place are kept", () => {
    assert.match(run.output, /locator\.click: Timeout 100ms exceeded.*a\.spec\.ts:9/s);
    assert.match(run.output, /Test timeout of 4000ms exceeded/);
  });
  await t.test('the HTML has steps, page errors, a screenshot and attachments, and stands alone', () => {
    for (const part of ['Open the form', 'the page broke', 'data:image/', 'attached words'])
      assert.ok(html.includes(part), part);
    assert.ok(!html.includes('<b>marked'));
    assert.doesNotMatch(html, /(src|href)="https?:/);
  });
});

test('the output and the reports hold no secret', async t => {
  const SECRETS = {
    password: 'plum-Harbour-4471',
    header: 'hk-7Qm2Vx9Lr4Tz8Bn1',
    query: 'qk-3Wd8Ns5Yc2Jf6Hp0',
    API_KEY: 'ek-9Ra4Ku7Gb1Me5Xs3',
    DB_PASSWORD: 'fig-Lantern-8052',
  };
  const { app, run, junit, html } = await runWithReports(
    t,
    `${IMPORTS}
    test('signs in', async ({ page }) => {
      console.log('the variables are', process.env.API_KEY, 'and', process.env.DB_PASSWORD);
      console.error('once more', process.env.API_KEY);
      await page.goto('/?api_key=${SECRETS.query}');
      await page.getByLabel('Password').fill('${SECRETS.password}');
      await expect.soft(page.getByLabel('Password')).toBeEmpty({ timeout: 500 });
      await expect.soft(page).toHaveURL('/home', { timeout: 500 });
      await page.request.get('/drop', { headers: { 'x-api-key': '${SECRETS.header}' } });
    });`,
    { API_KEY: SECRETS.API_KEY, DB_PASSWORD: SECRETS.DB_PASSWORD },
  );
  assert.deepEqual(app.deeds(), [`typed ${SECRETS.password.length}`]);
  assert.ok(app.requests.includes(`/?api_key=${SECRETS.query}`));
  for (const [where, text] of Object.entries({ 'the output': run.output, JUnit: junit, HTML: html })) {
    // What stood around each secret is still there.
    for (const part of ['the variables are •••••• and ••••••', 'toBeEmpty', 'api_key=', 'x-api-key'])
      assert.ok(text.includes(part), `${where} lacks ${part}`);
    for (const [name, secret] of Object.entries(SECRETS)) assert.ok(!text.includes(secret), `${where} has the ${name}`);
  }
});

test('a config that prints a secret of its environment, or throws with one, gives neither away', async t => {
  const [given, loaded] = ['k3y-0f-the-environment', 't0ken-that-dotenv-loads'];
  const opening = `console.log('given', process.env.API_KEY); process.env.API_TOKEN = atob('${btoa(loaded)}'); console.log('loaded', process.env.API_TOKEN);`;
  for (const rest of [configOf(), 'throw new Error(process.env.API_TOKEN);']) {
    const files = { 'playwright.config.ts': opening + rest, 'a.spec.ts': `${IMPORTS} test('a', () => {});` };
    const { output } = await footlightRun(await makeProject(t, files), [], { API_KEY: given });
    assert.match(output, /given •+\nloaded •+/);
    assert.ok(!output.includes(given) && !output.includes(loaded), output);
  }
});

test('a test that fails and then skips its retry is flaky, as Playwright has it', async t => {
  const folder = await makeProject(t, {
    'playwright.config.ts': configOf({ retries: 1 }),
    'a.spec.ts': `${IMPORTS} test('a', ({}, { retry }) => { test.skip(retry > 0); expect(1).toBe(2); });`,
  });
  const run = await footlightRun(folder);
  assert.deepEqual([run.status, (await playwrightTest(folder)).status], [0, 0], run.output);
  assert.match(run.output, /1 flaky/);
});
