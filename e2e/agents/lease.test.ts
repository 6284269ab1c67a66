// The browser has one owner at a time, and a call that was cancelled is not made.
import assert from 'node:assert/strict';
import { after, test, type TestContext } from 'node:test';
import { openai } from '../models/mocks/openai';
import { KEY, startMock } from '../models/mocks/server';
import { keysOf } from '../models/pilot';
import { call, done, heldBack } from '../models/script';
import { makeFolder, refusal, startServer } from '../server/harness';
import { click, clickByHand, OPEN, startGate, startTrail } from '../server/trail';
import { Bench } from '../workbench/bench';
import { watchSession } from './harness';
import { Mcp } from './mcp-client';

const { site, deeds } = await startTrail({ after });
const gate = await startGate({ after });
const cwd = await makeFolder(
  { after },
  {
    'footlight.toml': 'plugins = ["poke.ts"]',
    'poke.ts': `export default { commands: { poke: { summary: 'Clicks', run: ({ page }) => page.click('#c') } } };`,
  },
);
const { server } = await startServer({ after }, [site.origin, '--no-screenshots'], { cwd, env: keysOf(KEY) });
const bench = await Bench.watch({ after }, server.url);
const watcher = await watchSession({ after }, server.url);
const mcp = await Mcp.overHttp({ after }, `${server.url}/mcp`);

const [A, B, C] = ['a', 'b', 'c'].map(click);
const BUSY = /test is running|autopilot is at work/;

/** Starts on a fresh page, with no deeds. */
const open = () => bench.run(OPEN).then(deeds);

const REQUESTS: [string, object?][] = [
  ['tap', { selector: 'text="c"' }],
  ['navigate', { url: site.other }],
  ['resetAppState'],
  ['setConfig', { offline: true }],
  ['sendInput', { type: 'keyDown', key: 'Enter' }],
  ['sendInput', { type: 'text', text: 'x' }],
  ['browse', { action: 'reload' }],
  ['verifyTest'],
  ['runGoal', { goal: 'click "c"' }],
  ['startRecording'],
  ['newTest'],
];

async function assertOthersAreRefused(t: TestContext) {
  for (const [method, params] of REQUESTS) {
    await t.test(method, async () =>
      assert.match((await refusal(bench.call(method, params), 'INVALID_REQUEST')).message, BUSY),
    );
  }
  await t.test('a click in the live view', () => refusal(clickByHand(bench, 'c'), 'INVALID_REQUEST').then(() => {}));
  await t.test('MCP', async () => {
    assert.match(await mcp.refused('browser_click', { selector: '#c' }), BUSY);
    assert.match(await mcp.refused('run_snippet', { code: C }), BUSY);
  });
  await t.test("a plugin's command", async () => assert.match(`${(await bench.submit('/poke')).error?.message}`, BUSY));
  await t.test('but an agent may read', async () =>
    assert.equal((await bench.ask<{ screenTitle: string }>('getScreenSummary')).screenTitle, 'Trail'),
  );
}

const ACTIONS = [C, `page.keyboard.press('Enter')`, `context.clearCookies()`, `page.$eval('#c', it => it.click())`];
const READ = `locator('#b').textContent()`;

/** `whenSent` is given the last entry, for an owner that the entries have to queue behind. */
async function assertEntriesOnlyRead(whenSent?: (last: string) => Promise<unknown>) {
  const replies = Promise.all([...ACTIONS, READ].map(code => bench.submit(code)));
  await whenSent?.(READ);
  const answers = (await replies).map(({ error, outcome }) =>
    BUSY.test(`${error?.message}`) ? 'refused' : outcome?.value,
  );
  assert.deepEqual(answers, [...ACTIONS.map(() => 'refused'), 'b']);
}

/** Runs a goal that clicks a and b, with `meanwhile` between the two. */
async function duringGoal(t: TestContext, meanwhile: () => Promise<unknown>) {
  const held = heldBack(call('browser_click', { selector: '#b' }));
  const mock = await startMock(openai, [call('browser_click', { selector: '#a' }), held.turn, done()]);
  t.after(mock.close);
  await bench.call('setModel', { model: `openai:${openai.model}`, url: mock.url });
  await open();
  const running = bench.ask<{ status: string }>('runGoal', { goal: 'Do the task' });
  await held.reached;
  await meanwhile().finally(held.release);
  assert.equal((await running).status, 'done');
}

test('nothing else acts during a test run', async t => {
  deeds();
  await bench.write(OPEN, A, gate.code, B);
  const [held, running] = [gate.hold(), bench.ask<{ hasPassed: boolean }>('runTest')];
  const release = await held;
  await assertOthersAreRefused(t);
  await t.test('entries only read', () =>
    assertEntriesOnlyRead(last => watcher.logged(({ code }) => code === last).finally(release)),
  );
  assert.deepEqual([(await running).hasPassed, deeds()], [true, 'ab']);
});

test('nothing else acts while the autopilot is at work', async t => {
  await duringGoal(t, async () => {
    await assertOthersAreRefused(t);
    await t.test('runTest', () => refusal(bench.call('runTest'), 'INVALID_REQUEST').then(() => {}));
    await t.test('entries only read', () => assertEntriesOnlyRead());
  });
  assert.equal(deeds(), 'ab');
});

test('an entry cannot disturb the owner by a call that is no pointer or key', async t => {
  const entries = [
    `locator('#c').dispatchEvent('click')`,
    `page.localStorage.setItem('user', 'bob')`,
    `page.setViewportSize({ width: 1200, height: 700 })`,
    `page.route('/never', route => route.abort())`,
    `context.setOffline(false)`,
  ];
  const admitted: string[] = [];
  await duringGoal(t, async () => {
    for (const code of entries) if (!BUSY.test(`${(await bench.submit(code)).error?.message}`)) admitted.push(code);
  });
  assert.deepEqual([admitted, deeds()], [[], 'ab']);
});

test('of two runs that are asked for at once, one is made', async () => {
  deeds();
  await bench.write(OPEN, A);
  const runs = await Promise.allSettled([bench.call('runTest'), bench.call('runTest')]);
  assert.deepEqual([runs.map(({ status }) => status).sort(), deeds()], [['fulfilled', 'rejected'], 'a']);
});

test('a run that is asked for during the last step of another is refused', async () => {
  deeds();
  await bench.write(OPEN, A, gate.code);
  const [held, first] = [gate.hold(), bench.call('runTest')];
  const release = await held;
  const second = refusal(bench.call('runTest'), 'INVALID_REQUEST');
  await bench.call('ping').finally(release);
  await Promise.all([first, second]);
  assert.equal(deeds(), 'a');
});

function post(message: object, signal?: AbortSignal) {
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  return fetch(`${server.url}/mcp`, {
    method: 'POST',
    headers,
    signal,
    body: JSON.stringify({ jsonrpc: '2.0', ...message }),
  });
}

const CANCELS: Record<string, (connection: AbortController) => unknown> = {
  'a notification': () => post({ method: 'notifications/cancelled', params: { requestId: 'late' } }),
  'closing the connection': connection => connection.abort(),
};
/** Each waits for the button a to be enabled. */
const CLICKS = { browser_click: { selector: '#a' }, run_snippet: { code: A } };
const enable = (isEnabled: boolean) => bench.run(`locator('#a').evaluate(it => { it.disabled = ${!isEnabled} })`);

/** Gives a way to wait for an entry of the call log that is newer than this call. */
function newEntries() {
  const old = new Set(watcher.log().map(({ id }) => id));
  return (matches: Parameters<typeof watcher.logged>[0]) =>
    watcher.logged(entry => !old.has(entry.id) && matches(entry));
}

for (const [way, cancel] of Object.entries(CANCELS)) {
  /** Sends a call, and gives a way to cancel it and wait for its end. */
  async function begin(name: keyof typeof CLICKS) {
    const [connection, logged] = [new AbortController(), newEntries()];
    const request = { id: 'late', method: 'tools/call', params: { name, arguments: CLICKS[name] } };
    const response = await post(request, connection.signal);
    const end = async () => {
      await cancel(connection);
      await logged(({ error }) => error?.code === 'CANCELLED');
      await response.body?.cancel().catch(() => undefined);
    };
    return { logged, end };
  }

  for (const name of ['browser_click', 'run_snippet'] as const) {
    test(`${name} that is cancelled over /mcp by ${way} is not made`, async () => {
      await open();
      await enable(false);
      const { logged, end } = await begin(name);
      await logged(({ operation, status }) => operation === 'mcp' && status === 'inProgress');
      await end();
      await enable(true);
      await mcp.use('browser_click', { selector: '#b' });
      assert.equal(deeds(), 'b');
    });
  }

  test(`a click that is cancelled by ${way} while it waits its turn is not made`, async () => {
    await open();
    const logged = newEntries();
    await bench.run(`locator('#c').evaluate(it => { it.disabled = true })`);
    const first = bench.call('tap', { selector: 'text="c"', timeoutMs: 30_000 });
    await logged(({ code, status }) => /click/.test(code) && status === 'inProgress');
    await (await begin('browser_click')).end();
    await bench.run(`locator('#c').evaluate(it => { it.disabled = false })`);
    await first;
    await mcp.use('browser_click', { selector: '#b' });
    assert.equal(deeds(), 'cb');
  });
}

test("a client's cancellation does not end another client's call of the same number", async t => {
  const [one, two] = [await Mcp.overHttp(t, `${server.url}/mcp`), await Mcp.overHttp(t, `${server.url}/mcp`)];
  await open();
  await enable(false);
  const [abort, logged] = [new AbortController(), newEntries()];
  const request = { name: 'browser_click', arguments: { selector: '#a' } };
  const givenUp = assert.rejects(one.client.callTool(request, undefined, { signal: abort.signal }));
  await logged(({ operation, status }) => operation === 'mcp' && status === 'inProgress');
  const wanted = two.use('browser_click', { selector: '#b' });
  await two.client.ping();
  abort.abort();
  await Promise.all([givenUp, wanted]);
  assert.equal(deeds(), 'b');
});
