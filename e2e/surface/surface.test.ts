// Holds the console's API to Playwright's type declarations, and docs/playwright-api.md to what is missing.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { type Product, ReplyError, startProduct } from '../support/product';
import { serveSite, type Site } from '../support/site';
import { eventsOf, membersOf, optionsOf } from './declarations';

const PAGE = `<input type=file><a download=a.txt href="data:text/plain,a">Get</a>`;

/** Leaves an instance of each class in `samples`. */
const COLLECT_SAMPLES = `
  const samples = { Page: page, BrowserContext: context, Browser: browser, BrowserType: chromium, Selectors: selectors };
  const next = async (name, event, cause, source = page) => {
    [samples[name]] = await Promise.all([source.waitForEvent(event), cause()]);
  };
  await page.routeWebSocket('**/routed', route => { samples.WebSocketRoute = route });
  samples.Disposable = await page.route('**/', route => (samples.Route = route).continue());
  samples.Response = await page.goto('{{origin}}/');
  page.on('dialog', dialog => dialog.dismiss());
  await next('Dialog', 'dialog', () => page.evaluate(() => alert()));
  await next('ConsoleMessage', 'console', () => page.evaluate(() => console.log(1)));
  await next('WebError', 'weberror', () => page.evaluate(() => void setTimeout(() => missing)), context);
  await next('FileChooser', 'filechooser', () => page.click('input'));
  await next('Download', 'download', () => page.click('a'));
  await next('Worker', 'worker', () => page.evaluate(() => void new Worker('/worker.js')));
  await next('WebSocket', 'websocket', () => page.evaluate(() => void new WebSocket('/socket')));
  await page.evaluate(() => void new WebSocket('/routed'));
  await expect.poll(() => samples.WebSocketRoute).toBeDefined();
  Object.assign(samples, {
    Frame: page.mainFrame(), Locator: locator('a'), FrameLocator: frameLocator('iframe'),
    Keyboard: page.keyboard, Mouse: page.mouse, Touchscreen: page.touchscreen, Clock: page.clock, Tracing: context.tracing,
    WebStorage: page.localStorage, JSHandle: await page.evaluateHandle('({})'), ElementHandle: await page.$('a'),
    Request: samples.Response.request(), APIRequest: require('playwright').request, APIRequestContext: page.request,
    APIResponse: await page.request.get('{{origin}}/'), TestType: test, Expect: expect, AsymmetricMatchers: expect,
  });
  test('sample', ({}, info) => { samples.TestInfo = info });`;

const CLASSES = `APIRequest APIRequestContext APIResponse AsymmetricMatchers Browser BrowserContext BrowserType Clock
  ConsoleMessage Dialog Disposable Download ElementHandle Expect FileChooser Frame FrameLocator JSHandle Keyboard Locator
  Mouse Page Request Response Route Selectors TestInfo TestType Touchscreen Tracing WebError WebSocket WebSocketRoute
  WebStorage Worker`.split(/\s+/);

/** The matcher types, each with code for a value that it takes. */
const RECEIVERS = {
  GenericAssertions: '1',
  SnapshotAssertions: '1',
  FunctionAssertions: '() => {}',
  LocatorAssertions: 'samples.Locator',
  PageAssertions: 'page',
  APIResponseAssertions: 'samples.APIResponse',
};

let product: Product;
let site: Site;
let session: string;

before(async () => {
  site = await serveSite({ '/': { body: PAGE }, '/worker.js': { body: '' }, '/socket': { body: '', socket: true } });
  product = await startProduct();
  session = await product.createSession();
  await product.execute(session, site.expand(COLLECT_SAMPLES), 30_000);
});

after(async () => {
  await product?.stop();
  await site?.close();
});

/** The table under a heading of the docs, as each row's first name and its other names. */
function documented(heading: string): Record<string, string[]> {
  const docs = readFileSync(new URL('../../docs/playwright-api.md', import.meta.url), 'utf8');
  const section = docs.split(/^#+ /m).find(text => text.startsWith(`${heading}\n`)) ?? '';
  const rows = section.split('\n').filter(line => line.startsWith('| `'));
  const names = rows.map(row => [...row.matchAll(/`(.+?)`/g)].map(([, name]) => name));
  return Object.fromEntries(names.map(([owner, ...missing]) => [owner, missing]));
}

/** The names whose code answers NOT_SUPPORTED. Any other error is passed to `onError`. */
async function unsupported(names: string[], codeFor: (name: string) => string, onError?: (error: Error) => void) {
  const missing = [];
  for (const name of names) {
    try {
      await product.execute(session, codeFor(name));
    } catch (error) {
      if (!(error instanceof ReplyError)) throw error;
      if (error.code !== 'NOT_SUPPORTED') onError?.(error);
      else if (error.message.includes(name)) missing.push(name);
      else assert.fail(`The error does not name ${name}: ${error.message}`);
    }
  }
  return missing;
}

function withoutEmpty(lists: Record<string, string[]>): Record<string, string[]> {
  return Object.fromEntries(Object.entries(lists).filter(([, names]) => names.length > 0));
}

test('every method and property exists, or is documented as not supported', async () => {
  const missing: Record<string, string[]> = {};
  const absent: string[] = [];
  for (const type of CLASSES) {
    const read = (name: string) => {
      const key = name.startsWith('[') ? name.slice(1, -1) : `'${name}'`;
      return `if (samples.${type}[${key}] === undefined && !(${key} in samples.${type})) throw '${type}.${name}'`;
    };
    missing[type] = await unsupported(membersOf(type), read, error => absent.push(error.message));
  }
  assert.deepEqual(absent, []);
  assert.deepEqual(withoutEmpty(missing), documented('Methods and properties'));
});

test('every matcher exists, or is documented as not supported', async () => {
  const missing = new Set<string>();
  const absent: string[] = [];
  for (const [type, receiver] of Object.entries(RECEIVERS)) {
    const assertion = `expect.configure({ timeout: 1 })(${receiver})`;
    const exists = (name: string) => `if (!${assertion}.${name}) throw '${name}'`;
    await unsupported(membersOf(type), exists, error => absent.push(error.message));
    for (const name of await unsupported(membersOf(type), name => `${assertion}.${name}('- link')`)) missing.add(name);
  }
  assert.deepEqual(absent, []);
  assert.deepEqual({ expect: [...missing].sort() }, documented('Matchers'));
});

test('every event can be listened to', async () => {
  for (const type of CLASSES) {
    const listen = (event: string) => `samples.${type}.on('${event}', Object).off('${event}', Object)`;
    assert.deepEqual(await unsupported(eventsOf(type), listen, assert.ifError), []);
  }
});

test('the options that are refused are documented', async () => {
  const options = {
    'chromium.launch': membersOf('LaunchOptions'),
    'browser.newContext': membersOf('BrowserContextOptions'),
    'request.newContext': optionsOf('APIRequest', 'newContext'),
    'context.storageState': optionsOf('BrowserContext', 'storageState'),
    'test.use': membersOf('PlaywrightWorkerOptions'),
  };
  const missing: Record<string, string[]> = {};
  for (const [method, names] of Object.entries(options)) {
    // No option takes a symbol, so one that is supported fails its check and changes nothing.
    missing[method] = await unsupported(names, name => `${method}({ ${name}: Symbol() })`);
  }
  assert.deepEqual(missing, documented('Options'));
});

test('other browsers are refused by name', async () => {
  const names = ['firefox', 'webkit', '_electron', '_android'];
  assert.deepEqual(await unsupported(names, name => `require('playwright').${name}.launch()`), names);
});
