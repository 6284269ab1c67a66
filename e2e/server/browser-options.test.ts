// The flags that shape the browser and its context.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { makeProject } from '../run/project';
import { startChromium } from '../support/chromium';
import { listen } from '../support/site';
import { Console, evaluateOnce, makeFolder, type Owner, runCommand, startServer, startSite } from './harness';

const site = await startSite(
  { after },
  {
    '/': `<title>Home</title><meta name="viewport" content="width=device-width">
    <button ontouchstart="document.title = 'Touched'">Go</button>`,
    '/echo': { body: '', echo: true },
    '/login': { body: '<script>localStorage.user = "ann"</script>', headers: { 'set-cookie': 'sid=7; Max-Age=3600' } },
  },
);
const cookie = {
  name: 'sid',
  value: '1',
  domain: '127.0.0.1',
  path: '/',
  expires: -1,
  httpOnly: false,
  secure: false,
  sameSite: 'Lax',
};
const cwd = await makeFolder(
  { after },
  {
    'state.json': JSON.stringify({
      cookies: [cookie],
      origins: [{ origin: site.origin, localStorage: [{ name: 'user', value: 'bob' }] }],
    }),
  },
);
const { client } = await startServer(
  { after },
  [
    site.origin,
    ...['--base-url', site.other, '--storage-state', 'state.json', '--viewport', '800x600'],
    ...[
      '--locale',
      'de-DE',
      '--timezone',
      'Asia/Tokyo',
      '--http-credentials',
      'ann:pass:word',
      '--ignore-https-errors',
    ],
  ],
  { cwd },
);
const session = new Console(client);

const STORED = 'page.evaluate(() => [document.cookie, localStorage.user ?? null])';

const evaluate = (flags: string[], code: string) => evaluateOnce(flags, code, { cwd });

async function serve(owner: Owner, server: http.Server): Promise<string> {
  const { port, close } = await listen(server);
  owner.after(close);
  return `127.0.0.1:${port}`;
}

/** A snippet that gives what `url` says, both to the page and to `page.request`. */
const readBothWays = (url: string) =>
  `[await (await page.goto('${url}')).text(), await (await page.request.get('${url}')).text()]`;

test('--storage-state is there from the first page', async () => {
  assert.deepEqual(await session.value(STORED), ['sid=1', 'bob']);
});

test('--viewport', async () => {
  const sizes = await session.value('[page.viewportSize(), await page.evaluate("[innerWidth, innerHeight]")]');
  assert.deepEqual(sizes, [{ width: 800, height: 600 }, [800, 600]]);
});

test('--locale and --timezone', async () => {
  const code = 'page.evaluate(() => [navigator.language, (1234.5).toLocaleString(), new Date(0).getHours()])';
  assert.deepEqual(await session.value(code), ['de-DE', '1.234,5', 9]);
  const { headers } = (await session.value(
    `page.evaluate(() => fetch('/echo').then(r => r.json()))`,
  )) as http.IncomingMessage;
  assert.match(String(headers['accept-language']), /^de-DE/);
});

test('--base-url beats the start URL', async () => {
  assert.equal(await session.value(`await page.goto('/echo'); page.url()`), `${site.other}/echo`);
});

/** Asks for a login everywhere. Its page has a script from `?script=`, and `?to=` redirects. */
async function serveGuarded(owner: Owner) {
  const admitted = new Set<string>();
  const server = http.createServer((request, response) => {
    const { pathname, searchParams } = new URL(`${request.url}`, 'http://host');
    if (request.headers.authorization !== `Basic ${btoa('ann:pass:word')}`)
      return void response.writeHead(401, { 'www-authenticate': 'Basic realm="staff"' }).end('Who?');
    if (pathname !== '/favicon.ico') admitted.add(pathname);
    if (searchParams.has('to')) return void response.writeHead(302, { location: `${searchParams.get('to')}` }).end();
    const script = searchParams.get('script');
    response.setHeader('content-type', 'text/html').end(script ? `<script src="${script}"></script>` : '');
  });
  /** `taken` gives the paths that have had the credentials since it was last called. */
  const taken = () => [...admitted].filter(path => admitted.delete(path)).sort();
  return { origin: `http://${await serve(owner, server)}`, taken };
}

test("--http-credentials answers a challenge of the app's origin, and of no other unless it is named", async t => {
  const [app, other] = [await serveGuarded(t), await serveGuarded(t)];
  const code = `await page.goto('${app.origin}/page?script=${other.origin}/script');
    await page.request.get('${app.origin}/fetch?to=${other.origin}/fetch-redirect');
    await page.request.get('${other.origin}/fetch');
    await page.goto('${app.origin}/away?to=${other.origin}/redirect').catch(() => {});
    await (await context.newPage()).goto('${other.origin}/page').catch(() => {});`;
  const spec = `import { test } from '@playwright/test'; test('visit', async ({ page, context }) => { ${code} });`;
  const folder = await makeProject(t, {
    'visit.spec.ts': spec,
    'configured/visit.spec.ts': spec,
    'configured/playwright.config.ts': `export default { use: { baseURL: '${app.origin}' } };`,
  });
  const [base, named] = [
    ['--base-url', app.origin],
    ['--http-credentials-origin', other.origin],
  ];
  const everyWay = ['/fetch', '/fetch-redirect', '/page', '/redirect', '/script'];
  const cases: [name: string, args: string[], ofOther: string[]][] = [
    ['the base URL', ['eval', code, ...base], []],
    ['the first address', ['eval', code], []],
    ['a named origin', ['eval', code, ...base, ...named], everyWay],
    ["a run's first address", ['run', 'visit.spec.ts'], []],
    ["a run's config", ['run', '--config', 'configured/playwright.config.ts'], []],
    ["a run's named origin", ['run', 'visit.spec.ts', ...base, ...named], everyWay],
    ["a run's first address and named origin", ['run', 'visit.spec.ts', ...named], everyWay],
  ];
  for (const [name, args, ofOther] of cases) {
    await t.test(name, async () => {
      const { status, stdout, stderr } = await runCommand([...args, '--http-credentials', 'ann:pass:word'], {
        cwd: folder,
      });
      assert.deepEqual(
        [status, app.taken(), other.taken()],
        [0, ['/away', '/fetch', '/page'], ofOther],
        stdout + stderr,
      );
    });
  }
  await t.test('not even the first address, if there is a base URL', async () => {
    await session.run(`await page.goto('${app.origin}').catch(() => {}); await page.request.get('${app.origin}')`);
    assert.deepEqual(app.taken(), []);
  });
});

test('a self-signed certificate passes only with --ignore-https-errors', async t => {
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=footlight-test -keyout key.pem -out cert.pem';
  execFileSync('openssl', request.split(' '), { cwd, stdio: 'ignore' });
  const [key, cert] = ['key.pem', 'cert.pem'].map(name => readFileSync(join(cwd, name)));
  const url = `https://${await serve(
    t,
    https.createServer({ key, cert }, (_, response) => response.end('Secure')),
  )}/`;

  assert.deepEqual(await session.value(readBothWays(url)), ['Secure', 'Secure']);
  assert.equal(await session.value('(await (await page.reload()).securityDetails()).subjectName'), 'footlight-test');
  const strict = `const outcome = call => call.then(() => 'passed', error => /cert/i.test(error.message) ? 'refused' : error.message);
    const get = options => outcome(page.request.get('${url}', options));
    [await outcome(page.goto('${url}')), await get(), await get({ ignoreHTTPSErrors: true })]`;
  assert.deepEqual(await evaluate([], strict), ['refused', 'refused', 'passed']);
});

test('--device sets the screen, the user agent and touch', async () => {
  const code = `await getByRole('button').tap();
    page.evaluate(() => [document.title, innerWidth, devicePixelRatio, navigator.userAgent.includes('Pixel 5')])`;
  assert.deepEqual(await evaluate(['--device', 'Pixel 5', '--url', site.origin], code), ['Touched', 393, 2.75, true]);
});

test('--device reaches the fixtures of a pasted test', async () => {
  const code = `test('phone', ({ isMobile, hasTouch }) => expect([isMobile, hasTouch]).toEqual([true, true]))`;
  assert.equal((await runCommand(['eval', '--device', 'Pixel 5', code])).status, 0);
  assert.equal((await runCommand(['eval', code])).status, 1);
});

test('--proxy carries the requests of the page and of page.request', async t => {
  const host = await serve(
    t,
    http.createServer((request, response) => response.end(`Proxied ${request.url}`)),
  );
  const url = `${site.origin}/echo`;
  assert.deepEqual(await evaluate(['--proxy', `http://${host}`], readBothWays(url)), [
    `Proxied ${url}`,
    `Proxied ${url}`,
  ]);
});

test('--profile stays logged in from one run to the next', async () => {
  const profile = ['--profile', join(cwd, 'profile')];
  await evaluate([...profile, '--url', `${site.origin}/login`], 'page.title()');
  assert.deepEqual(await evaluate([...profile, '--url', site.origin], STORED), ['sid=7', 'ann']);
});

test('--cdp drives a running Chromium, and leaves it running', async t => {
  const chromium = await startChromium();
  t.after(chromium.stop);
  await evaluate(['--cdp', chromium.httpUrl, '--url', `${site.origin}/login`], 'page.title()');
  assert.deepEqual(await evaluate(['--cdp', chromium.socketUrl, '--url', site.origin], STORED), ['sid=7', 'ann']);
  assert.equal((await fetch(`${chromium.httpUrl}/json/version`)).status, 200);
});
