// What the Inspect tab opens: requests, console objects, storage, routes and emulation.
import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { after, test, type TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { withDeadline } from '../support/deadline';
import { connect } from '../support/product';
import { Console, refusal, startServer, startSite } from './harness';

const TOKEN = 'k8Zq3vXw9Lm2Rt7b';
const site = await startSite(
  { after },
  {
    '/': { body: '<h1>Home</h1>', headers: { 'set-cookie': [`sessionid=${TOKEN}; HttpOnly`, 'theme=dark'] } },
    '/orders.json': { body: JSON.stringify({ orders: [{ id: 7, name: "Ann's" }], accessToken: TOKEN }) },
    '/echo': { body: '', echo: true },
  },
);
const { server, client } = await startServer({ after });

/** A session on the site, with its lists as a watcher has them. */
async function watch(t: TestContext) {
  const session = await Console.open(t, client);
  const lists = { pageMessages: new Map(), pageRequests: new Map() };
  const seen = { view: undefined };
  const watcher = await connect(server.url, {
    onEvent({ method, params }) {
      if (method === 'view') seen.view = params;
      if (params.reset) lists[method]?.clear();
      if (method in lists) for (const entry of params.entries as { id: number }[]) lists[method].set(entry.id, entry);
    },
  });
  t.after(watcher.stop);
  await watcher.call('watch', { sessionId: session.sessionId });
  await session.run(`await page.goto('${site.origin}/')`);
  const until = look => {
    const poll = async () => {
      while (!look() && !t.signal.aborted) await sleep(10);
      return look();
    };
    return withDeadline(poll(), 30_000, String(look));
  };
  const messages = () => [...lists.pageMessages.values()];
  const requests = () => [...lists.pageRequests.values()];
  const ended = (part: string) =>
    until(() => requests().findLast(it => it.url.includes(part) && it.durationMs !== null));
  const call = (method: string, params?: object) => session.call(method, params) as Promise<Record<string, never>>;
  return { session, call, until, messages, requests, ended, seen };
}

test('a request opens to its headers, payload, body and timing, with no credential', async t => {
  const { session, call, ended } = await watch(t);
  await session.run(`await page.evaluate(() => fetch('/orders.json?page=2&access_token=' + 'k8Zq3vXw' + '9Lm2Rt7b', {
    method: 'POST',
    headers: { authorization: 'Bearer ' + 'k8Zq3vXw' + '9Lm2Rt7b' },
    body: new URLSearchParams('tag=a&tag=b&pass' + 'word=k8Zq3vXw' + '9Lm2Rt7b'),
  }).then(response => response.text()).then(() => {}))`);
  const row = await ended('/orders.json');
  const details = await call('getRequest', { request: row.id });

  assert.deepEqual(details.payload, { form: { tag: ['a', 'b'], password: '••••••' } });
  assert.deepEqual(details.body, { json: { orders: [{ id: 7, name: "Ann's" }], accessToken: '••••••' } });
  assert.match(JSON.stringify(details.requestHeaders), /theme=dark/);
  assert.match(JSON.stringify(details.timing), /Wait.*Download/);
  assert.doesNotMatch(JSON.stringify([row, details]), new RegExp(TOKEN));
  await refusal(call('getRequest', { request: 1 }), 'INVALID_REQUEST');
});

test('the code of a request mocks it, waits for it and repeats it', async t => {
  const { session, call, ended } = await watch(t);
  const post = `page.evaluate(() => fetch('/echo?a=1', {
    method: 'PUT', headers: { 'content-type': 'application/json' }, body: '{"name":"it\\'s"}',
  }).then(response => response.json()))`;
  await session.run(`await ${post}`);
  const { mock, waitForResponse, replay } = await call('getRequest', { request: (await ended('/echo')).id });

  assert.equal(await session.value(`${waitForResponse}\nawait ${post};\n(await responsePromise).status()`), 200);
  const repeated = `const answer = ${replay}\nconst { method, url, body } = await answer.json();\n[method, url, body]`;
  assert.deepEqual(await session.value(repeated), ['PUT', '/echo?a=1', `{"name":"it's"}`]);

  await session.run(String(mock).replace('"method": "PUT"', '"method": "mocked"'));
  assert.equal(await session.value(`(await ${post}).method`), 'mocked');
  const { routes } = await call('listRoutes');
  assert.deepEqual(routes, [{ id: routes[0]['id'], code: "page.route('**/echo?**')", hits: 1 }]);
  assert.deepEqual(await call('removeRoute', { route: routes[0]['id'] }), { routes: [] });
  assert.equal(await session.value(`(await ${post}).method`), 'PUT');
});

test('a response that is cut off has failed, and says why', async t => {
  const { session, call, ended } = await watch(t);
  const broken = createServer((_, response) => {
    response.writeHead(200, { 'content-length': 100, 'access-control-allow-origin': '*' }).write('the start');
    t.after(() => response.destroy());
    broken.once('cut', () => response.destroy());
  });
  await new Promise<void>(resolve => broken.listen(0, '127.0.0.1', resolve));
  t.after(() => broken.close());
  const url = `http://127.0.0.1:${(broken.address() as AddressInfo).port}/cut`;
  await session.run(`await page.evaluate(url => fetch(url).then(it => void it.text().catch(() => {})), '${url}')`);
  broken.emit('cut');
  const { problem } = await call('getRequest', { request: (await ended('/cut')).id });
  assert.equal(problem, 'It answered 200, and then broke off (net::ERR_CONTENT_LENGTH_MISMATCH).');
});

test('a message has its format applied and its source, and its objects open without running a getter', async t => {
  const { session, call, until, messages } = await watch(t);
  await session.run(`await page.addScriptTag({ content: \`
    const user = { name: 'Ann', cart: [1, { deep: true }], token: 'k8Zq3vXw' + '9Lm2Rt7b', get trap() { window.ran = 1; } };
    console.log('%s has %d items%c', 'Ann', 2.5, 'color: red', user);
    //# sourceURL=${site.origin}/app.js\` })`);
  const message = await until(() => messages()[0]);
  assert.match(message.text, /^Ann has 2 items \{name: Ann, cart: Array\(2\), token: ••••••/);
  assert.equal(message.source, `${site.origin}/app.js:3`);

  const open = async (object: number) =>
    (await call('getProperties', { object })).properties as Record<string, never>[];
  const user = await open(message.objects[0].object);
  assert.deepEqual(
    user.map(({ name, preview }) => `${name}: ${preview}`),
    ['name: "Ann"', 'cart: [1, Object]', 'token: "••••••"'],
  );
  assert.equal((await open(user[1].object))[1].preview, '{deep: true}');
  assert.equal(await session.value('await page.evaluate(() => window.ran)'), undefined);
});

test('chatter does not push out an error, and clearing one list leaves the other', async t => {
  const { session, call, until, messages, requests } = await watch(t);
  await session.run(
    `await page.evaluate(() => { console.error('Lost'); for (let n = 0; n <= 1200; n++) console.log('n' + n); })`,
  );
  await until(() => messages().some(it => it.text === 'n1200'));
  const { logs } = await call('getLogs', { limit: 2000 });
  assert.match(JSON.stringify(logs[0]), /Lost/);

  await call('clearActivity', { only: 'messages' });
  await until(() => messages().length === 0);
  assert.equal(requests().length, 1);
});

test('cookies and storage are listed without their credentials, and each has the code that removes it', async t => {
  const { session, call } = await watch(t);
  await session.run(`await page.evaluate(() => {
    localStorage.setItem('user', JSON.stringify({ name: 'Ann', refreshToken: 'k8Zq3vXw' + '9Lm2Rt7b' }));
    sessionStorage.setItem("it's", '2');
  })`);
  const items = async () => Object.values(await call('getStorage')).flat() as Record<string, string>[];
  const all = await items();
  assert.deepEqual(all.map(({ name, value }) => `${name}=${value}`).sort(), [
    "it's=2",
    'sessionid=••••••',
    'theme=dark',
    'user={"name":"Ann","refreshToken":"••••••"}',
  ]);
  for (const [index, { removal }] of all.entries()) {
    await session.run(removal);
    assert.equal((await items()).length, all.length - index - 1);
  }
});

test('a device is emulated and shown, and a reset undoes what snippets have set too', async t => {
  const { session, call, until, seen } = await watch(t);
  const facts = () =>
    session.value(`await page.reload(); await page.evaluate(() =>
    [screen.width, /iPhone/.test(navigator.userAgent), matchMedia('(prefers-color-scheme: dark)').matches])`);
  await session.run(
    `await page.setViewportSize({ width: 500, height: 400 }); await page.emulateMedia({ colorScheme: 'dark' })`,
  );
  await call('emulate', { device: 'iPhone 15' });
  assert.deepEqual(await facts(), [393, true, true]);
  await until(() => seen.view?.emulation.device === 'iPhone 15');
  assert.ok(seen.view.emulation.traits.includes('colorScheme: dark'));

  await refusal(call('emulate', { device: 'Rotary 1' }), 'INVALID_REQUEST');
  await refusal(call('emulate', { viewport: { width: 0, height: 400 } }), 'INVALID_REQUEST');
  await call('emulate');
  assert.deepEqual(await facts(), [1280, false, false]);
  assert.deepEqual(await session.value('page.viewportSize()'), { width: 1280, height: 720 });
  await until(() => seen.view.emulation.canReset === false);
});
