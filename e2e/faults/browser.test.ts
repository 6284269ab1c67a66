// The browser or a renderer dies under each kind of work. The caller is told, and the session goes on.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { type Owner, refusal, startServer } from '../server/harness';
import { eventually } from '../support/deadline';
import { Bench, codes } from '../workbench/bench';
import { agentsUnderWay, assertWorks, killChromium, latestView, startHome } from './support';

const site = await startHome({ after });
// A call that only ran out of time would outlast the harness's patience, and fail its test.
const { server } = await startServer({ after }, [site.origin, '--timeout', '0']);

async function start(owner: Owner): Promise<Bench> {
  const bench = await Bench.watch(owner, server.url);
  await bench.call('cancel');
  await bench.call('newTest');
  await bench.call('clearCallLog');
  await assertWorks(bench, site);
  return bench;
}

test('a dead browser fails the calls of every session, and the last page is offered', async t => {
  const [bench, other] = [await start(t), await Bench.create(t, server.url, site.origin)];
  const failures = [
    bench.run(`locator('#entry').click()`),
    bench.call('tap', { selector: 'key=tapped', timeoutMs: 0 }),
    other.call('waitForText', { text: 'awaited', timeoutMs: 0 }),
  ].map(call => refusal(call, 'BROWSER_DISCONNECTED'));
  await Promise.all([bench.hear(`waiting for locator('#entry')`), agentsUnderWay(bench), agentsUnderWay(other)]);
  killChromium(server.pid, 'browser');
  for (const { message } of await Promise.all(failures)) assert.match(message, /browser/i);

  const address = await eventually('offer of the last page', () => latestView(bench).lostAddress);
  assert.equal(address, `${site.origin}/`);
  await bench.call('browse', { action: 'open', address });
  await eventually('end of the offer', () => !latestView(bench).lostAddress);
  await bench.call('tap', { selector: 'text=Go' });
  await other.call('navigate', { url: '/' });
  await other.call('tap', { selector: 'text=Go' });
});

test('a checkpoint is restored in the next browser', async t => {
  const bench = await start(t);
  await bench.run(`page.evaluate(() => localStorage.setItem('cart', 'hat'))`);
  await bench.call('saveCheckpoint', { name: 'Cart' });
  killChromium(server.pid, 'browser');
  await eventually('offer of the last page', () => latestView(bench).lostAddress);
  await bench.call('restoreCheckpoint', { name: 'Cart' });
  assert.equal(await bench.value(`page.evaluate(() => localStorage.getItem('cart'))`), 'hat');
});

test('a recording keeps its steps when the browser dies, and another can be made', async t => {
  const bench = await start(t);
  await bench.call('startRecording');
  await bench.click('#b');
  killChromium(server.pid, 'browser');
  await eventually('end of the recording', async () => (await bench.ask('getTest')).mode === 'idle');
  assert.match(codes(await bench.ask('getTest')).join(), /'B'/);

  await assertWorks(bench, site);
  await bench.call('startRecording');
  await bench.click('button:first-of-type');
  await bench.call('stopRecording');
  assert.match(codes(await bench.ask('getTest')).join(), /'B'.*'Go'/);
});

test('a run of a test fails at its step when the browser dies, and can be run again', async t => {
  const bench = await start(t);
  const [, step] = await bench.write(`await page.goto('/')`, `await locator('#never').click()`);
  const run = bench.ask('runTest');
  await bench.hear(`waiting for locator('#never')`);
  killChromium(server.pid, 'browser');
  assert.equal((await run).steps[1]?.error?.code, 'BROWSER_DISCONNECTED');
  await bench.edit('update', { step, code: `await locator('#b').click()` });
  const { steps } = await bench.ask('runTest');
  assert.deepEqual(
    steps.map(each => each.status),
    ['passed', 'passed'],
  );
});

test('a goal fails when the browser dies, and the next one is reached', async t => {
  const bench = await start(t);
  const run = (goal: string) => bench.ask<{ status: string; summary: string }>('runGoal', { goal });
  const failed = run('click Go, then wait for "Never"');
  await eventually('second step', async () => (await bench.ask('getGoal')).steps.length > 1);
  killChromium(server.pid, 'browser');
  const { status, summary } = await failed;
  assert.equal(status, 'failed');
  assert.match(summary, /browser/i);
  assert.equal((await run('go to /, then click Go')).status, 'done');
});

test('a crashed renderer fails its calls, and the last page is offered', async t => {
  const bench = await start(t);
  const failures = [
    bench.run(`locator('#entry').click()`),
    bench.call('tap', { selector: 'key=tapped', timeoutMs: 0 }),
  ].map(call => refusal(call, 'SCRIPT_ERROR'));
  await Promise.all([bench.hear(`waiting for locator('#entry')`), agentsUnderWay(bench)]);
  killChromium(server.pid, 'renderers');
  for (const { message } of await Promise.all(failures)) assert.match(message, /crashed/);
  assert.equal(await eventually('offer of the last page', () => latestView(bench).lostAddress), `${site.origin}/`);
  await assertWorks(bench, site);
  await eventually('end of the offer', () => !latestView(bench).lostAddress);
});

test('a crashed tab is still said to have crashed once another caller has closed it', async t => {
  const bench = await start(t);
  await bench.run(`const lost = page, button = locator('#b')`);
  killChromium(server.pid, 'renderers');
  await eventually('offer of the last page', () => latestView(bench).lostAddress);
  await bench.call('navigate', { url: '/' });
  for (const code of ['lost.title()', `lost.goto('/')`, `lost.keyboard.press('a')`, 'button.click()'])
    assert.match((await refusal(bench.run(code), 'SCRIPT_ERROR')).message, /crashed/, code);
});
