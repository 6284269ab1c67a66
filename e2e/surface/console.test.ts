// The console's own semantics, which Playwright cannot be the oracle for: results, errors and pasted wrappers.
import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, describe, test } from 'node:test';
import { eventually } from '../support/deadline';
import { connect, type Product, startProduct } from '../support/product';
import { serveSite, type Site } from '../support/site';

let product: Product;
let site: Site;
let session: string;

before(async () => {
  site = await serveSite({
    '/': { body: '<title>Home</title><button data-qa=go>Go</button><select><option>a</select>' },
    '/login': { body: '', status: 302, headers: { 'set-cookie': 'sid=1', location: '/echo' } },
    '/echo': { body: '', echo: true },
  });
  product = await startProduct();
});
after(async () => {
  await product?.stop();
  await site?.close();
});
beforeEach(async () => {
  session = await product.createSession();
});
afterEach(() => product.closeSession(session));

const run = (code: string, timeoutMs = 20_000) => product.execute(session, site.expand(code), timeoutMs);
const valueOf = async (code: string) => (await run(code)).value;

describe('results', () => {
  test('the kind follows what the last call did', async () => {
    const kinds = {
      "page.goto('{{origin}}/')": 'action',
      "await getByRole('button').getAttribute('none')": 'extraction',
      "await page.goForward(); getByRole('button').getAttribute('none')": 'extraction',
      "locator('select').selectOption('a')": 'action',
      "page.on('load', () => {})": 'action',
      'expect(1).toBe(1)': 'action',
      "await page.click('button'); page.evaluate(() => undefined)": 'extraction',
      'const response = await page.reload(); response': 'extraction',
      'const title = await page.title()': 'action',
      '({}).missing': 'extraction',
    };
    for (const [code, kind] of Object.entries(kinds)) assert.equal((await run(code)).kind, kind, code);
  });

  test('values that JSON cannot hold are still shown', async () => {
    const shown: [string, string, unknown][] = [
      ["new Map([['a', new Set([1])]])", 'map', { a: [1] }],
      ['new Map([[1, 2]])', 'map', [[1, 2]]],
      ['new Date(0)', 'date', '1970-01-01T00:00:00.000Z'],
      ['[NaN, 10n, /a/g]', 'array', ['NaN', '10n', '/a/g']],
      ["new RangeError('far')", 'error', { name: 'RangeError', message: 'far' }],
      ["Buffer.from('hi')", 'buffer', { length: 2, text: 'hi' }],
      ["'😀'.slice(0, 1) + '\\\\ud83d'", 'string', '\ufffd\\ud83d'],
      ['const loop = {}; loop.self = loop', 'object', { self: '[Circular]' }],
      ["({ get bad() { throw new Error('no') } })", 'object', { bad: '[Threw: no]' }],
      ['page', 'page', { url: 'about:blank' }],
      ["[getByText('a').first()]", 'array', ["getByText('a').first()"]],
    ];
    for (const [code, type, value] of shown) {
      const result = await run(code);
      assert.deepEqual([result.type, result.value], [type, value], code);
    }
    const deep = await valueOf('let deep = []; for (let i = 0; i < 500; i++) deep = [deep]; deep');
    assert.match(JSON.stringify(deep), /^\[{100}"\[Too deep\]"\]{100}$/);
    const picture = await run('page.screenshot()');
    assert.equal(picture.type, 'image');
    assert.match(String(picture.value), /^data:image\/png;base64,iVBOR/);
  });
});

describe('declarations', () => {
  test('one that fails leaves the old binding', async () => {
    await run('const kept = 1');
    await assert.rejects(run("const kept = await Promise.reject(new Error('no')), page = 2, fresh = 3"));
    assert.deepEqual(await valueOf('[kept, page.url(), typeof fresh]'), [1, 'about:blank', 'undefined']);
  });

  test('the API works on when its names are taken', async () => {
    await run("const URL = '{{origin}}/', Buffer = 1, Map = 2, JSON = 3, setTimeout = 4, locator = 5");
    await run("await page.goto(URL); await page.waitForURL(url => url.pathname === '/'); await page.waitForTimeout(1)");
    assert.deepEqual(await valueOf("[locator, await getByRole('button').count()]"), [5, 1]);
  });
});

describe('errors', () => {
  test('one keeps its code when thrown again, and points at its call', async () => {
    const code = "try {\n  await locator('a').click({ timeout: 1 });\n} catch (error) { throw error }";
    await assert.rejects(run(code), (error: { code: string; details: { line: number } }) => {
      assert.deepEqual([error.code, error.details.line], ['TIMEOUT', 2]);
      return true;
    });
  });

  test('a mistyped name gets a suggestion', async () => {
    await assert.rejects(run("page.getByrole('a')"), /page\.getByrole is not a function\. Did you mean getByRole\?/);
    await assert.rejects(run("locator('a').clik()"), /locator\.clik is not a function\. Did you mean click\?/);
    await assert.rejects(run("page.keybord.press('a')"), /page\.keybord does not exist\. Did you mean keyboard\?/);
    await assert.rejects(run("getByTxt('a')"), /Did you mean getByText\?/);
    await assert.rejects(run('document.title'), /page\.evaluate/);
    await assert.rejects(run('page.title().trim()'), /promise\.trim is not a function\. Did you forget await/);
  });

  test('a promise that never settles times out, and a long timer does not', async () => {
    await assert.rejects(run('await new Promise(() => {})', 300), { code: 'TIMEOUT', message: /has not settled/ });
    assert.equal((await run("new Promise(resolve => setTimeout(resolve, 600, 'late'))", 300)).value, 'late');
  });

  test('soft assertions fail the entry at its end', async () => {
    const code = "expect.soft(1, 'one').toBe(2); expect.soft(3, 'two').toBe(4); const reached = true";
    await assert.rejects(run(code), { code: 'ASSERTION_FAILED', message: /one.*two/s });
    assert.equal(await valueOf('reached'), true);
  });

  test('a route handler that throws fails its request', async () => {
    await run("await page.route('**/*', () => { throw new Error('broken') })");
    await assert.rejects(run("page.goto('{{origin}}/')"), { code: 'NAVIGATION_FAILED' });
  });

  test('those of callbacks and forgotten promises go to the call log', async t => {
    let log = '';
    const watcher = await connect(product.url, { onEvent: event => (log += JSON.stringify(event)) });
    t.after(() => watcher.stop());
    await watcher.call('watch', { sessionId: session });
    await run(`
      const fail = name => () => { throw new Error(name + ' failed') };
      page.on('load', fail('listener')); setTimeout(fail('timer')); Promise.resolve().then(fail('promise'));
      await page.goto('{{origin}}/');`);
    for (const name of ['listener', 'timer', 'promise']) await eventually(name, () => log.includes(`${name} failed`));
  });

  test('Stop drops the timers and waits of that entry alone', async () => {
    await run('let earlier = 0, stopped = 0; setInterval(() => earlier++, 5)');
    const entry = run(
      "setInterval(() => stopped++, 5); await Promise.all([page.waitForEvent('dialog'), page.goto('{{origin}}/?stop')])",
    );
    const cancelled = assert.rejects(entry, { code: 'CANCELLED' });
    await eventually('request', () => site.requests.includes('/?stop'));
    await product.call('cancel', { sessionId: session });
    await cancelled;
    await run(
      "earlier = stopped = 0; await page.goto('{{origin}}/'); await expect.poll(() => earlier).toBeGreaterThan(3)",
    );
    assert.deepEqual(await valueOf("[stopped, await page.evaluate(() => confirm('?'))]"), [0, false]);
  });

  test("Node's modules cannot be imported", async () => {
    await assert.rejects(run("import fs from 'node:fs'; fs"), { code: 'NOT_ALLOWED', message: /node:fs/ });
    await assert.rejects(run("require('child_process')"), { code: 'NOT_ALLOWED' });
  });
});

describe('pasted tests', () => {
  test('run in order with their hooks and fixtures', async () => {
    await run(`
      import { test as base, expect } from '@playwright/test';
      const log = [];
      const test = base.extend({
        home: async ({ page }, use) => { await page.goto('{{origin}}/'); await use(page); log.push('torn down') },
      });
      test.use({ viewport: { width: 500, height: 400 }, testIdAttribute: 'data-qa' });
      test.beforeAll(() => log.push('before all'));
      test.afterAll(() => log.push('after all'));
      test.describe('group', () => {
        test.beforeEach(({}, info) => log.push('before ' + info.title));
        test('one', async ({ home }) => {
          log.push(await test.step('read', () => home.getByTestId('go').innerText()));
        });
        test.skip('two', () => log.push('never'));
      });
      test('three', async ({ page }) => { log.push(page.viewportSize().width); test.skip(); log.push('never') });
      test.fail('four', () => expect(1).toBe(2));`);
    assert.deepEqual(await valueOf('log'), ['before all', 'before one', 'Go', 'torn down', 500, 'after all']);
  });

  test('give the request fixture the cookies of the storage state', async () => {
    await run(`let sent;
      const cookie = { name: 'sid', value: '7', domain: '127.0.0.1', path: '/', expires: -1 };
      test.use({ storageState: { cookies: [cookie], origins: [] } });
      test('api', async ({ request }) => { sent = await (await request.get('{{origin}}/echo')).json() });`);
    assert.equal(await valueOf('sent.headers.cookie'), 'sid=7');
  });

  test('set up worker fixtures again when one that they depend on changes', async () => {
    await run(`const seen = [];
      const it = test.extend({
        user: ['ann', { scope: 'worker', option: true }],
        greeting: [({ user }, use) => use('hi ' + user), { scope: 'worker' }],
      });
      it('first', ({ greeting }) => seen.push(greeting));
      it.extend({ user: ['bob', { scope: 'worker' }] })('second', ({ greeting }) => seen.push(greeting));`);
    assert.deepEqual(await valueOf('seen'), ['hi ann', 'hi bob']);
  });

  test('stop at the first failure, after cleaning up', async () => {
    const code = `const log = [];
      test.afterEach(({}, info) => log.push(info.status));
      test('left out', () => log.push('never'));
      test.only('fails', () => expect(1).toBe(2));
      test.only('next', () => log.push('never'));`;
    await assert.rejects(run(code), { code: 'ASSERTION_FAILED' });
    assert.deepEqual(await valueOf('log'), ['failed']);
  });

  test('get a second context that shares nothing with the first', async () => {
    await run(`let seen;
      test('two users', async ({ page, context, browser }) => {
        await context.route('**/', route => route.fulfill({ contentType: 'text/html', body: '<title>Mock</title>' }));
        await context.exposeFunction('who', () => 'first');
        await context.clock.setFixedTime(0);
        await page.goto('{{origin}}/login');
        await page.goto('{{origin}}/');
        const other = await browser.newContext({ baseURL: '{{origin}}', testIdAttribute: 'data-qa' });
        await other.exposeFunction('who', () => 'second');
        other.setDefaultTimeout(10_000);
        const tab = await other.newPage();
        await tab.goto('/');
        const facts = async each => [
          await each.title(),
          await each.evaluate(async () => [await who(), Date.now() === 0]),
          (await (await each.request.get('{{origin}}/echo')).json()).headers.cookie ?? null,
          each.context().pages().length,
        ];
        seen = [await facts(page), await facts(tab), await tab.getByTestId('go').count(), browser.contexts().length];
        await other.close();
        seen.push(tab.isClosed(), browser.contexts().length);
      });`);
    const [first, second] = [
      ['Mock', ['first', true], 'sid=1', 1],
      ['Home', ['second', false], null, 1],
    ];
    assert.deepEqual(await valueOf('seen'), [first, second, 1, 2, true, 1]);
  });

  test("the request fixture has cookies apart from the browser's", async () => {
    await run(`const seen = [];
      test('api', async ({ request, page }) => {
        const cookie = async (client, path) => (await (await client.get('{{origin}}' + path)).json()).headers.cookie;
        await page.context().addCookies([{ name: 'own', value: '1', url: '{{origin}}' }]);
        seen.push(await cookie(request, '/login'), await cookie(page.request, '/echo'));
      });`);
    assert.deepEqual(await valueOf('seen'), ['sid=1', 'own=1']);
  });
});

describe('pasted scripts', () => {
  const script = (body: string) => `
    const { chromium, firefox, devices } = require('playwright');
    (async () => {
      const browser = await chromium.launch({ headless: false });
      const context = await browser.newContext({ ...devices['Pixel 5'], baseURL: '{{origin}}' });
      const page = await context.newPage();
      ${body}
      await page.close(); await context.close(); await browser.close();
    })();
    console.log('started');`;

  test("act on the session's page, awaited or not", async () => {
    await run(script("await page.goto('/');"));
    const state = '[await page.title(), context.pages().length, page.viewportSize().width]';
    assert.deepEqual(await valueOf(state), ['Home', 1, 393]);
  });

  test('fail their entry, awaited or not', async () => {
    await assert.rejects(run(script("await page.click('a', { timeout: 1 });")), { code: 'TIMEOUT' });
  });
});

test("defineConfig gives the config, with later ones' options on top", async () => {
  const code = `import { defineConfig } from '@playwright/test';
    defineConfig({ retries: 1, use: { baseURL: 'a', locale: 'de' } }, { use: { baseURL: 'b' } })`;
  assert.deepEqual(await valueOf(code), { retries: 1, use: { baseURL: 'b', locale: 'de' } });
});

test('a locale that the console cannot format for is refused', async () => {
  await assert.rejects(run("(1.5).toLocaleString('de-DE')"), { code: 'NOT_SUPPORTED', message: /de-DE/ });
  await assert.rejects(run("new Date().toLocaleDateString('en-US', { era: 'long' })"), { code: 'NOT_SUPPORTED' });
  for (const [code, message] of [
    ["new Intl.NumberFormat('de-DE').format(1)", /^Intl\.NumberFormat with the locale "de-DE"/],
    ['Intl.DateTimeFormat().resolvedOptions()', /^Intl\.DateTimeFormat\.resolvedOptions is not supported/],
    ["new Intl.RelativeTimeFormat('en')", /^Intl\.RelativeTimeFormat is not supported/],
  ] as const) {
    await assert.rejects(run(code), { code: 'NOT_SUPPORTED', message });
  }
});

test('what only Node has is named', async () => {
  await assert.rejects(run("process.argv.includes('x')"), { message: /process\.argv does not exist/ });
  await assert.rejects(run('process.hrtime()'), { message: /process\.hrtime is not a function/ });
  await assert.rejects(run('crypto.getRandomValues([])'), { message: /crypto\.getRandomValues is not a function/ });
  await assert.rejects(run('new Headers()'), { message: /Headers is not defined\. Node has it/ });
});
