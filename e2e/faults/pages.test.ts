// Pages that spin, close, block or flood.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { type Owner, refusal, startServer } from '../server/harness';
import { eventually } from '../support/deadline';
import { Bench } from '../workbench/bench';
import { agentsUnderWay, assertWorks, latestView, startHome } from './support';

const site = await startHome(
  { after },
  {
    '/spin': '<button onclick="for (;;);">Spin</button>',
    '/spin-at-load': '<script>for (;;);</script>',
    '/dialog': `<title>Asking</title><button onclick="document.title = confirm('Really?')">Ask</button>`,
    '/dialogs': `<script>for (;;) alert('Again')</script>`,
    '/chatter': `<button>Go</button><script>setInterval(() => { for (let i = 0; i < 20; i++) console.log(i) }, 10)</script>`,
  },
);
const { server } = await startServer({ after }, [site.origin]);

async function open(owner: Owner, path: string): Promise<Bench> {
  const bench = await Bench.create(owner, server.url, site.origin);
  await bench.run(`page.goto('${path}')`, 30_000);
  return bench;
}

async function closeShownTab(bench: Bench): Promise<void> {
  await bench.call('browse', { action: 'closeTab', tab: await eventually('tab', () => latestView(bench).shown) });
}

/** What a client that starts to watch now is sent of a log. */
async function kept(owner: Owner, bench: Bench, log: string): Promise<unknown[]> {
  const { events } = await Bench.watch(owner, server.url, bench.sessionId);
  return eventually(log, () => events.find(event => event.method === log)?.params.entries as unknown[]);
}

test('a page that spins as it loads times out, and leaves other sessions alone', async t => {
  const [bench, other] = [await open(t, '/'), await open(t, '/')];
  const stuck = refusal(bench.run(`page.goto('/spin-at-load')`, 1000), 'TIMEOUT');
  await assertWorks(other, site);
  await stuck;
  await assertWorks(bench, site);
});

test('an agent’s tap that sets a page spinning times out, and the agent can go on', async t => {
  const bench = await open(t, '/spin');
  await refusal(bench.call('tap', { selector: 'text=Spin', timeoutMs: 2000 }), 'TIMEOUT');
  await bench.call('navigate', { url: '/', timeoutMs: 20_000 });
  await bench.call('tap', { selector: 'text=Go' });
});

test('a tab that is closed in mid-action fails its calls', async t => {
  const bench = await open(t, '/');
  const failures = [
    bench.run(`locator('#never').click()`, 0),
    bench.call('tap', { selector: 'key=tapped', timeoutMs: 0 }),
  ].map(call => refusal(call, 'SCRIPT_ERROR'));
  await Promise.all([bench.hear(`waiting for locator('#never')`), agentsUnderWay(bench)]);
  await closeShownTab(bench);
  for (const { message } of await Promise.all(failures)) assert.match(message, /closed/);
  await assertWorks(bench, site);
});

test('a dialog that is left open is named by whatever it blocks, until it is answered', async t => {
  const bench = await open(t, '/dialog');
  await bench.call('tap', { selector: 'text=Ask' });
  const blocked = [
    () => bench.run('page.title()', 300),
    () => bench.call('tap', { selector: 'text=Ask', timeoutMs: 300 }),
    () => bench.call('getScreenSummary', { timeoutMs: 300 }),
  ];
  for (const call of blocked) {
    assert.match((await refusal(call(), 'TIMEOUT', 'INVALID_REQUEST')).message, /dialog[^]*Really\?/);
  }
  const { id } = await eventually('prompt', () => latestView(bench).prompt);
  await bench.call('answerPrompt', { id, accept: true });
  assert.equal(await bench.value('page.title()'), 'true');
});

test('a page of endless dialogs can be closed', async t => {
  const bench = await open(t, '/');
  await bench.call('browse', { action: 'open', address: `${site.origin}/dialogs` });
  await bench.hear('"message":"Again"');
  await closeShownTab(bench);
  await assertWorks(bench, site);
});

test('of a flood of messages, errors and requests, the last thousand are kept', async t => {
  const bench = await open(t, '/');
  const flood = `page.evaluate(async () => {
    for (let i = 0; i < 1500; i++) console.log('line ' + i);
    for (let i = 0; i < 1050; i++) reportError(new Error('fault ' + i));
    for (let i = 0; i < 1050; i += 50)
      await Promise.all(Array.from({ length: 50 }, (_, j) => fetch('/log.js?' + (i + j)).then(it => it.text())));
  })`;
  await bench.run(flood, 50_000);
  const { errors } = await bench.ask<{ errors: { message: string }[] }>('getErrors');
  assert.equal(errors.length, 1000);
  assert.match(String(errors.at(-1)?.message), /fault 1049/);
  assert.equal((await kept(t, bench, 'pageMessages')).length, 1000);
  const requests = await kept(t, bench, 'pageRequests');
  assert.equal(requests.length, 1000);
  assert.match(JSON.stringify(requests), /log\.js\?1049/);
  await assertWorks(bench, site);
});

test('a huge message of the page is cut short', async t => {
  const bench = await open(t, '/');
  await bench.run(`page.evaluate(() => console.log('x'.repeat(2e6)))`, 30_000);
  const { length } = JSON.stringify(await kept(t, bench, 'pageMessages'));
  assert.ok(length > 1000 && length < 20_000, `${length} characters`);
});

test('a page that never stops logging can be worked on', async t => {
  const bench = await open(t, '/chatter');
  await bench.run(`for (let i = 0; i < 5; i++) await getByRole('button').click()`, 30_000);
  await assertWorks(bench, site);
});
