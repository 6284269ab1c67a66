// The messages of /ws: ids, errors, sessions and results.
import assert from 'node:assert/strict';
import { on } from 'node:events';
import { after, test } from 'node:test';
import { withDeadline } from '../support/deadline';
import { openSocket, type Reply } from '../support/product';
import { Console, type Owner, refusal, startServer, startSite } from './harness';

const site = await startSite(
  { after },
  { '/': '<title>Home</title><input><button>Go</button>', '/login': '<title>Login</title>' },
);
const { server, client } = await startServer({ after }, [site.origin]);

/** Gives a function that sends text as it is, and returns the next message that is no event. */
async function rawSocket(owner: Owner) {
  const socket = await openSocket(server.url);
  owner.after(() => socket.terminate());
  const messages = on(socket, 'message');
  return async (text: string): Promise<Reply> => {
    socket.send(text);
    for (;;) {
      const { value } = await withDeadline(messages.next(), 30_000, `answer to ${text}`);
      const message = JSON.parse(String(value[0]));
      if (!message.method) return message;
    }
  };
}

test('the first address printed is the console, which is healthy', async () => {
  assert.equal(/https?:\/\/[\w.:]+/.exec(server.output.stdout)?.[0], server.url);
  assert.equal((await fetch(`${server.url}/healthz`)).status, 200);
});

test('a reply repeats a string or number id, and params may be left out', async t => {
  const send = await rawSocket(t);
  for (const id of [0, 7, 2 ** 40, 'a', '7']) {
    assert.deepEqual(await send(JSON.stringify({ id, method: 'ping' })), { id, result: {} });
  }
});

test('a malformed request is refused, and the socket stays open', async t => {
  const send = await rawSocket(t);
  for (const text of ['{not json', '', '[]', '42'])
    assert.equal((await send(text)).error?.code, 'INVALID_REQUEST', text);
  const malformed = [
    {},
    { method: 'execute' },
    { method: 'execute', params: { code: 5 } },
    { method: 'execute', params: { code: '1', timeoutMs: 'soon' } },
    { method: 'sendInput', params: { type: 'wave' } },
  ];
  for (const request of malformed) {
    const reply = await send(JSON.stringify({ id: 'x', ...request }));
    assert.deepEqual([reply.id, reply.error?.code], ['x', 'INVALID_REQUEST'], JSON.stringify(request));
  }
  assert.deepEqual(await send('{"id": 1, "method": "ping"}'), { id: 1, result: {} });
});

test('an unknown method or session is named', async () => {
  assert.match((await refusal(client.call('juggle'), 'UNKNOWN_METHOD')).message, /juggle/);
  assert.match((await refusal(client.execute('nobody', '1'), 'INVALID_REQUEST')).message, /nobody/);
});

test('a closed session is gone', async () => {
  const sessionId = await client.createSession();
  assert.deepEqual(await client.closeSession(sessionId), {});
  await refusal(client.execute(sessionId, '1'), 'INVALID_REQUEST');
});

test('requests on one socket overlap', async t => {
  const [waiting, other] = [await Console.open(t, client, site.origin), await Console.open(t, client)];
  const typed = waiting.run(`await expect(locator('input')).toHaveValue('go'); 'seen'`, 30_000);
  assert.deepEqual(await client.call('ping'), {});
  assert.equal(await other.value('1 + 1'), 2);
  for (const type of ['keyDown', 'keyUp']) await waiting.call('sendInput', { type, key: 'Tab' });
  await waiting.call('sendInput', { type: 'text', text: 'go' });
  assert.equal((await typed).value, 'seen');
});

test('a new session has one blank page of 1280 by 720', async t => {
  const session = await Console.open(t, client);
  const facts = await session.value(
    '[context.pages().length, page.url(), await page.evaluate("[innerWidth, innerHeight]")]',
  );
  assert.deepEqual(facts, [1, 'about:blank', [1280, 720]]);
});

test('sessions share no variables, cookies or storage', async t => {
  const [first, second] = [await Console.open(t, client, site.origin), await Console.open(t, client, site.origin)];
  await first.run(`const mine = 1; await page.evaluate(() => { document.cookie = 'a=1'; localStorage.a = '1' })`);
  const probe = '[typeof mine, ...await page.evaluate(() => [document.cookie, localStorage.length])]';
  assert.deepEqual(await first.value(probe), ['number', 'a=1', 1]);
  assert.deepEqual(await second.value(probe), ['undefined', '', 0]);
});

test('the default session opens the start URL and takes it as its base; a new one has none', async t => {
  const main = new Console(client);
  assert.equal(await main.value('page.title()'), 'Home');
  assert.equal(
    await main.value(`await page.goto('/login'); await expect(page).toHaveURL('/login'); page.title()`),
    'Login',
  );
  await refusal((await Console.open(t, client)).run(`page.goto('/login')`), 'NAVIGATION_FAILED');
});

test('kind and type follow what the entry does', async t => {
  const session = await Console.open(t, client, site.origin);
  const entries: [code: string, kind: string, type?: string][] = [
    [`page.goto('${site.origin}')`, 'action'],
    [`locator('button').click()`, 'action', 'undefined'],
    [`locator('input')['fi' + 'll']('innerText()')`, 'action', 'undefined'],
    [`expect(page).toHaveTitle('Home')`, 'action', 'undefined'],
    [`locator('input').getAttribute('click')`, 'extraction', 'null'],
    [`getByText('.click()').count()`, 'extraction', 'number'],
    [`await locator('button').click(); page.title()`, 'extraction', 'string'],
    [`locator('input').isVisible()`, 'extraction', 'boolean'],
    [`locator('button').allInnerTexts()`, 'extraction', 'array'],
    [`locator('button').boundingBox()`, 'extraction', 'object'],
    [`locator('button')`, 'extraction', 'locator'],
  ];
  for (const [code, kind, type] of entries) {
    const result = await session.run(code);
    assert.equal(result.kind, kind, code);
    if (type) assert.equal(result.type, type, code);
    assert.equal(typeof result.durationMs, 'number');
  }
});

test('a syntax error points at its line and column, counted from 1', async t => {
  const session = await Console.open(t, client);
  const positions: [code: string, line: number, column: number][] = [
    ['const a = ;', 1, 11],
    ['const a: number = 1;\n\n  page.title(]', 3, 14],
    [`'é日本' + ;`, 1, 9],
  ];
  for (const [code, line, column] of positions) {
    const { details } = await refusal(session.run(code), 'SYNTAX_ERROR');
    assert.deepEqual([details?.line, details?.column], [line, column], code);
  }
});

test('a failed call points at its name, however the entry is laid out', async t => {
  const session = await Console.open(t, client);
  const positions: [code: string, line: number, column: number][] = [
    ['page.locator(1)', 1, 6],
    ['page.locator( 1 )', 1, 6],
    ['// why\n\tawait page\n  .locator(1); // done', 3, 4],
    ['page\r\n  .locator(\r\n    1,\r\n  )', 2, 4],
    [`page.getByText('é日本').locator(1)`, 1, 23],
    ['const a: number = 1; page.locator(1)', 1, 27],
  ];
  for (const [code, line, column] of positions) {
    const { details } = await refusal(session.run(code), 'SCRIPT_ERROR');
    assert.deepEqual([details?.line, details?.column], [line, column], code);
  }
});

test('a timeout says what it waited for', async t => {
  const session = await Console.open(t, client);
  await session.run(
    `page.setContent('<button disabled>Off</button><a href="#">Under</a><div id="lid" style="position: fixed; inset: 0"></div>')`,
  );
  const timeout = async (code: string) => (await refusal(session.run(code, 1000), 'TIMEOUT')).message;
  const missing = await timeout(`getByText('Gone').click()`);
  assert.match(missing, /^locator\.click: Timeout 1000ms exceeded\.\nCall log:\n +- waiting for getByText\('Gone'\)/);
  assert.match(
    await timeout(`getByRole('button').click()`),
    /resolved to <button disabled>Off<\/button>[^]*element is not enabled/,
  );
  assert.match(await timeout(`getByRole('link').click()`), /<div id="lid"><\/div> intercepts pointer events/);
});

test('an operation has five seconds unless told otherwise', async t => {
  const session = await Console.open(t, client);
  assert.match((await refusal(session.run(`locator('a').click()`), 'TIMEOUT')).message, /Timeout 5000ms exceeded/);
});

test('what Footlight lacks is refused by name', async t => {
  const session = await Console.open(t, client);
  const calls = {
    startHar: `context.tracing.startHar('a.har')`,
    video: 'page.video()',
    toHaveScreenshot: 'expect(page).toHaveScreenshot()',
  };
  for (const [name, code] of Object.entries(calls)) {
    assert.match((await refusal(session.run(code), 'NOT_SUPPORTED')).message, new RegExp(name));
  }
});
