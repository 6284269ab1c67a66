// What only Footlight decides about a spec: the wording of failures, what is refused, and how a config is read.
import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { after, before, describe, test } from 'node:test';
import { makeFolder, startSite } from '../server/harness';
import { listen } from '../support/site';
import { footlightRun, statusesOf, type Run } from './harness';

const IMPORTS = `import { test, expect } from '@playwright/test';`;
const site = await startSite({ after }, { '/': '<title>Home</title><button>Go</button>' });

describe('failures', async () => {
  const folder = await makeFolder(
    { after },
    {
      'playwright.config.js': `module.exports = { use: { baseURL: '${site.origin}' } }`,
      'home.ts': `export class Home {
        constructor(private page) {}
        async leave() { await this.page.getByRole('link', { name: 'Away' }).click() }
      }`,
      'failing.spec.ts': `${IMPORTS}
        import { Home } from './home';
        const soon = () => test.setTimeout(test.info().duration + 300);
        const tidy = test.extend({ tidy: async ({ page }, use) => { await use(1); console.log('tidied', await page.title()) } });
        tidy('in a click', async ({ page, tidy }) => { await page.goto('/'); soon(); await new Home(page).leave() });
        test('in a wait', async ({ page }) => { soon(); await page.waitForEvent('popup') });
        test('in retries', async () => { soon(); await expect(() => expect('last').toBe('try')).toPass() });
        test('in a listener', async ({ page }) => {
          page.on('load', () => { throw new Error('the listener broke') });
          await page.goto('/');
        });
        test('with no fixture', () => page.title());
        test('with an unknown fixture', ({ pgae }) => {});
        test('with a snapshot', () => expect('').toMatchSnapshot());
        test('with Node', () => require('fs'));
        test('with a package', () => import('left-pad'));
        test.describe(() => { test.use({ clientCertificates: [] }); test('with an option', ({ page }) => {}) });
        test('after them all', () => {});`,
    },
  );
  let run: Run;
  before(async () => (run = await footlightRun(folder, ['--workers', '1'])));

  const expected = {
    'in a click':
      /Test timeout of \d+ms exceeded\.\s+locator\.click: Test timeout.*Call log:.*waiting for getByRole\('link'.*home\.ts:3/s,
    'in a wait': /Test timeout of \d+ms exceeded\..*waiting for event "popup"/s,
    'in retries': /Received: "last".*Test timeout/s,
    'in a listener': /the listener broke/,
    'with no fixture': /page is not defined\. Ask for it as a fixture/,
    'with an unknown fixture': /unknown parameter "pgae"/,
    'with a snapshot': /toMatchSnapshot is not supported/,
    'with Node': /Cannot import 'fs'/,
    'with a package': /left-pad/,
    'with an option': /clientCertificates is not supported/,
  };
  for (const [name, pattern] of Object.entries(expected)) {
    test(`one ${name} names its cause`, () => {
      const found = run.cases.find(each => each.name === name);
      assert.equal(found?.status, 'failed', run.output);
      assert.match(found.text, pattern);
    });
  }

  test('fixtures are torn down after a timeout, and the run goes on', () => {
    assert.match(run.output, /tidied Home/);
    assert.deepEqual([statusesOf(run)['after them all'], run.status], ['passed', 1]);
  });
});

describe('a file that cannot be loaded', () => {
  const causes = {
    'const = 1': /bad\.spec\.ts.*2/,
    "import './missing'": /\.\/missing/,
    "import fs from 'node:fs'; fs.x": /Cannot import 'node:fs'/,
    "test('a', () => {}); test('a', () => {})": /duplicate test title "a".*bad\.spec\.ts:2/s,
    "test('a', { lock: 'db' }, () => {})": /"lock" option/,
    "test('a', { annotation: { description: 'x' } }, () => {})": /annotation\.type/,
    "test.describe(() => { test.use({ trace: 'on' }); test('a', () => {}) })":
      /Cannot use\({ trace }\) in a describe group.*bad\.spec\.ts:2/s,
    "test.extend({ a: ({ b }, use) => use(1), b: ({ a }, use) => use(1) })('a', () => {})": /"a" -> "b" -> "a"/,
    "test.extend({ a: ({ a }, use) => use(1) })('a', () => {})": /"a" depends on itself/,
    "test.extend({ a: ({ pgae }, use) => use(1) })('a', () => {})": /Fixture "a" has unknown parameter "pgae"/,
    "test.extend({ a: [1, { scope: 'file' }] })('a', () => {})": /unknown { scope: 'file' }/,
    "test.extend({ a: [({ page }, use) => use(1), { scope: 'worker' }] })('a', () => {})": /test fixture "page"/,
    "test.skip('a', ({ pgae }) => {})": /Test has unknown parameter "pgae"/,
    "test.beforeAll(({ pgae }) => {}); test.skip('a', () => {})": /beforeAll hook has unknown parameter "pgae"/,
    "test.step('a', () => {}); test('a', () => {})": /test\.step\(\) can only be called from a test/,
    "Promise.reject(new Error('no data')); test('a', () => {})": /no data.*bad\.spec\.ts:2/s,
  };
  for (const [code, pattern] of Object.entries(causes)) {
    test(`fails the run: ${code}`, async t => {
      const { status, output } = await footlightRun(await makeFolder(t, { 'bad.spec.ts': `${IMPORTS}\n${code}` }));
      assert.notEqual(status, 0);
      assert.match(output, pattern);
    });
  }
});

describe('the config', () => {
  const passing = (title: string) => `${IMPORTS} test('${title}', () => {})`;
  const config = (fields: string) =>
    `import { defineConfig, devices } from '@playwright/test'; export default defineConfig({ ${fields} })`;

  test('of a new Playwright project runs its Chromium, and names what it does not follow', async t => {
    const folder = await makeFolder(t, {
      'playwright.config.ts': `import dotenv from 'dotenv'; import path from 'path';
        dotenv.config({ path: path.resolve(__dirname, '.env') });
        ${config(`testDir: './tests', fullyParallel: true, forbidOnly: !!process.env.CI, retries: process.env.CI ? 2 : 0,
          workers: process.env.CI ? 1 : undefined, reporter: 'html', use: { trace: 'on-first-retry' },
          projects: [
            { name: 'chromium', use: { ...devices['Desktop Chrome'] } },
            { name: 'firefox', use: { ...devices['Desktop Firefox'] } },
            { name: 'webkit', use: { ...devices['Desktop Safari'] } },
          ]`)}`,
      '.env': 'GREETING=hello',
      'tests/example.spec.ts': `${IMPORTS} test('reads .env', () => expect(process.env.GREETING).toBe('hello'))`,
      'outside.spec.ts': passing('outside'),
    });
    const all = await footlightRun(folder);
    assert.deepEqual([all.status, all.cases], [2, []]);
    assert.match(all.output, /browserName "firefox".*browserName "webkit".*--project "chromium"/s);

    const { status, output } = await footlightRun(folder, ['--project', 'chromium']);
    assert.equal(status, 0, output);
    assert.match(output, /1 passed.*reporter, use\.trace/s);
  });

  for (const fields of ["forbidOnly: 'true'", 'maxFailures: -1', "reporter: ['list']", 'use: 5']) {
    test(`is refused, as Playwright refuses it, with ${fields}`, async t => {
      const folder = await makeFolder(t, { 'playwright.config.ts': config(fields), 'a.spec.ts': passing('a') });
      const { status, output } = await footlightRun(folder);
      assert.equal(status, 2, output);
      assert.match(output, new RegExp(`config: ${fields.split(':')[0]}`));
    });
  }

  test('chooses files by globs and regular expressions', async t => {
    const files = ['a.e2e.ts', 'deep/b.check.js', 'c.spec.ts', 'old/d.e2e.ts', 'x/smoke1.ts', 'x/smoke.ts'];
    const folder = await makeFolder(t, {
      'playwright.config.ts': config(`testMatch: ['*.@(e2e|check).{ts,js}', /x\\/SMOKE\\d/i], testIgnore: '**/old/**'`),
      ...Object.fromEntries(files.map(file => [file, passing(file)])),
    });
    assert.deepEqual(Object.keys(statusesOf(await footlightRun(folder))).sort(), [
      'a.e2e.ts',
      'deep/b.check.js',
      'x/smoke1.ts',
    ]);
  });

  test('sets the time-outs', async t => {
    const folder = await makeFolder(t, {
      'playwright.config.ts': config('timeout: 54_321, expect: { timeout: 12 }, use: { actionTimeout: 34 }'),
      'a.spec.ts': `${IMPORTS} test('a', async ({ page }, info) => {
        expect(info.timeout).toBe(54_321);
        await expect(page.click('a')).rejects.toThrow('Timeout 34ms');
        await expect(expect(page.locator('a')).toBeVisible()).rejects.toThrow('timeout 12ms');
        await page.evaluate(() => new Promise(resolve => setTimeout(resolve, 100)));
      })`,
    });
    const { status, output } = await footlightRun(folder);
    assert.equal(status, 0, output);
  });

  test('sends pages and requests through its proxy', async t => {
    const proxy = await listen(createServer((request, response) => response.end(`proxied ${request.url}`)));
    t.after(proxy.close);
    const folder = await makeFolder(t, {
      'playwright.config.ts': config(
        `use: { baseURL: '${site.origin}', proxy: { server: 'http://127.0.0.1:${proxy.port}' } }`,
      ),
      'a.spec.ts': `${IMPORTS} test('a', async ({ page, request }) => {
        for (const response of [await page.goto('/'), await request.get('/')]) expect(await response.text()).toBe('proxied ${site.origin}/');
      })`,
    });
    const { status, output } = await footlightRun(folder);
    assert.equal(status, 0, output);
  });

  const faults = {
    "globalSetup: './setup'": /globalSetup/,
    "projects: [{ name: 'a', dependencies: ['b'] }]": /dependencies/,
    "timeout: 'long'": /timeout: expected float, got string/,
  };
  for (const [fields, pattern] of Object.entries(faults)) {
    test(`with ${fields} runs nothing`, async t => {
      const run = await footlightRun(
        await makeFolder(t, { 'playwright.config.ts': config(fields), 'a.spec.ts': passing('a') }),
      );
      assert.deepEqual([run.status, run.cases], [2, []], run.output);
      assert.match(run.output, pattern);
    });
  }
});
