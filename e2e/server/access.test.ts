// Who may reach the console: the Origin, Host and token rules.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { after, test } from 'node:test';
import { BINARY, connect, launch, openSocket } from '../support/product';
import { Console, makeFolder, runCommand, startServer, startSite } from './harness';

type Headers = Record<string, string>;

const site = await startSite({ after }, { '/': '<title>Home</title>' });
const { server, client } = await startServer({ after }, [site.origin]);
const { port } = new URL(server.url);

/** `fetch` would not send a Host of our choosing. */
const get = (url: string, headers: Headers = {}) =>
  new Promise<http.IncomingMessage>((resolve, reject) => {
    http.get(url, { headers, agent: false }, response => resolve(response.resume())).on('error', reject);
  });
const admits = async (url: string, headers?: Headers) => (await openSocket(url, headers)).terminate();
const refuses = (url: string, headers?: Headers) =>
  assert.rejects(admits(url, headers), /Unexpected server response: 40[13]/, JSON.stringify(headers));

test('the console’s own origins, and clients with none, are let in', async () => {
  await admits(server.url);
  await admits(server.url, { Origin: server.url });
  await admits(server.url, { Origin: `http://localhost:${port}`, Host: `localhost:${port}` });
  assert.equal((await get(server.url, { Host: `localhost:${port}` })).statusCode, 200);
});

test('any other Origin is refused', async () => {
  for (const Origin of [site.origin, site.other, 'null', 'http://127.0.0.1', `http://localhost.shop.test:${port}`]) {
    await refuses(server.url, { Origin });
    assert.equal((await get(server.url, { Origin })).statusCode, 403, Origin);
  }
});

test('any other Host is refused, even with an Origin to match', async () => {
  for (const Host of [`shop.test:${port}`, `127.0.0.1.shop.test:${port}`, new URL(site.origin).host]) {
    await refuses(server.url, { Host });
    await refuses(server.url, { Host, Origin: `http://${Host}` });
    assert.equal((await get(server.url, { Host })).statusCode, 403, Host);
  }
});

test('the page under test can neither drive the console nor frame it', async t => {
  const session = await Console.open(t, client, site.origin);
  const drive = `page.evaluate(() => new Promise(resolve =>
    Object.assign(new WebSocket('ws://127.0.0.1:${port}/ws'), { onopen: () => resolve('open'), onerror: () => resolve('refused') })))`;
  assert.equal(await session.value(drive), 'refused');
  assert.match(String((await get(server.url)).headers['content-security-policy']), /frame-ancestors 'none'/);
  await session.run(`page.setContent('<iframe src="${server.url}"></iframe>')`);
  assert.match(String(await session.value('page.frames()[1].url()')), /^chrome-error:/);
});

test('a token is needed once one is set', async t => {
  const token = 'open-sesame';
  const { url, stop } = await launch(BINARY, [site.origin, '--token', token]);
  t.after(stop);

  await refuses(url);
  await refuses(url, { Authorization: 'Bearer open' });
  await admits(url, { Authorization: `Bearer ${token}` });
  await refuses(url, { Authorization: `Bearer ${token}`, Origin: site.origin });
  assert.equal((await get(url)).statusCode, 401);
  assert.equal((await get(`${url}/?token=wrong`)).statusCode, 401);
  assert.equal((await get(`${url}/healthz`)).statusCode, 200);

  const [cookie = ''] = (await get(`${url}/?token=${token}`)).headers['set-cookie'] ?? [];
  assert.match(cookie, /HttpOnly/i);
  const Cookie = cookie.replace(/;.*/, '');
  assert.equal((await get(url, { Cookie })).statusCode, 200);
  await admits(url, { Cookie, Origin: url });
});

test('every route has the Origin, Host and token rules', async t => {
  const { url, stop } = await launch(BINARY, [site.origin, '--token', 'open-sesame']);
  t.after(stop);
  const allowed = { Authorization: 'Bearer open-sesame' };
  const client = await connect(url, { headers: allowed });
  t.after(client.stop);
  await client.call('runGoal', { goal: 'reload' });
  const { steps, report } = await client.call<{ steps: { picture: number }[]; report: number }>('getGoal');
  const [asset] = /\/[\w./-]+\.js\b/.exec(await (await fetch(url, { headers: allowed })).text()) ?? [];
  // What each answers to a plain GET that is let in.
  const routes = {
    '/': 200,
    [String(asset)]: 200,
    '/ws': 400,
    '/mcp': 405,
    [`/pictures/${steps[0]?.picture}`]: 200,
    [`/reports/${report}`]: 200,
    '/healthz': 200,
    '/healthz/': 404,
    '/missing': 404,
  };
  const status = async (path: string, headers: Headers) => (await get(url + path, headers)).statusCode;
  for (const [path, whenLetIn] of Object.entries(routes)) {
    await t.test(path.replace(/\d{3,}$/, 'ID'), async () => {
      const { statusCode, headers } = await get(url + path, allowed);
      assert.deepEqual([statusCode, headers['cross-origin-resource-policy']], [whenLetIn, 'same-origin']);
      assert.equal(await status(path, { ...allowed, Origin: site.origin }), 403);
      assert.equal(await status(path, { ...allowed, Host: `shop.test:${new URL(url).port}` }), 403);
      const unknown = path === '/healthz' ? 200 : 401;
      assert.equal(await status(path, {}), unknown);
      assert.equal(await status(path, { Authorization: 'Bearer open-sesam' }), unknown);
      assert.equal(await status(`${path}?token=open-sesame`, {}), path === '/' ? 303 : unknown);
    });
  }
});

test('no path of a request leads to a file of the project', async t => {
  const cwd = await makeFolder(t, { 'private.txt': 'private' });
  const { url, stop } = await launch(BINARY, [site.origin], { cwd });
  t.after(stop);
  for (const start of ['/', '/../', `/${'../'.repeat(12)}${cwd}/`, '/pictures/..%2F', '/reports/..%2F', `/${cwd}/`]) {
    // Given apart from the address, so that it is sent as it is.
    const path = `${start}private.txt`;
    const [response] = await once(http.get(url, { path, agent: false }), 'response');
    assert.match(String(response.resume().statusCode), /^40[04]$/, path);
  }
});

test('a host beyond loopback needs a token', async t => {
  const args = ['serve', '--port', '0', '--no-open', '--host', '0.0.0.0'];
  const { status, stderr } = await runCommand(args, { cwd: await makeFolder(t) });
  assert.equal(status, 2);
  assert.match(stderr, /--token/);
});
