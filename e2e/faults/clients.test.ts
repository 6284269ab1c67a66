// Clients that stop reading, leave, or send too much. Each harms only itself.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, test } from 'node:test';
import { Console, type Owner, refusal, startServer } from '../server/harness';
import { eventually, withDeadline } from '../support/deadline';
import { openSocket, type Reply } from '../support/product';
import { Bench } from '../workbench/bench';
import { assertWorks, nest, startHome } from './support';

const site = await startHome({ after });
const { server, client } = await startServer({ after }, [site.origin]);

async function rawClient(owner: Owner) {
  const socket = await openSocket(server.url);
  owner.after(() => socket.terminate());
  const replies: Reply[] = [];
  socket.on('error', () => undefined);
  socket.on('message', (data, isBinary) => {
    const message = isBinary ? {} : JSON.parse(String(data));
    if ('id' in message) replies.push(message);
  });
  return {
    socket,
    replies,
    send: (id: Reply['id'], method: string, params = {}) => socket.send(JSON.stringify({ id, method, params })),
    replyTo: (id: Reply['id']) => eventually(`reply to ${id}`, () => replies.find(reply => reply.id === id), 60_000),
  };
}

test('a client that stops reading holds up nobody, and loses no reply', async t => {
  const session = await Console.open(t, client, site.origin);
  const { sessionId } = session;
  const slow = await rawClient(t);
  slow.send('watch', 'watch', { sessionId, pictures: true });
  await slow.replyTo('watch');
  slow.socket.pause();
  // Far more than the system's buffers hold.
  const ids = Array.from({ length: 24 }, (_, id) => id);
  for (const id of ids) slow.send(id, 'execute', { sessionId, code: `last = ${id}; 'x'.repeat(1e6)` });
  await eventually('last of its entries', async () => (await session.value('globalThis.last')) === ids.at(-1), 60_000);
  await assertWorks(session, site);
  assert.ok(slow.replies.length < ids.length);
  slow.socket.resume();
  for (const id of ids) assert.ok((await slow.replyTo(id)).result);
});

test('the entry of a client that leaves runs to its end', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  const leaver = await rawClient(t);
  const code = `await page.goto('/'); await getByText('Late').waitFor(); 'all ' + 'done'`;
  leaver.send(1, 'execute', { sessionId: bench.sessionId, code, timeoutMs: 0 });
  await bench.hear(`waiting for getByText('Late')`);
  leaver.socket.terminate();
  await bench.call('navigate', { url: 'data:text/html,Late' });
  await bench.hear('all done');
  await assertWorks(bench, site);
});

test('an endless entry of a client that has left can be cancelled by another', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  const leaver = await rawClient(t);
  leaver.send(1, 'execute', { sessionId: bench.sessionId, code: `locator('#never').click()`, timeoutMs: 0 });
  await bench.hear(`waiting for locator('#never')`);
  leaver.socket.terminate();
  await bench.call('cancel');
  await assertWorks(bench, site);
});

test('a binary message is refused, and text that is not UTF-8 closes only that socket', async t => {
  const { socket, replyTo } = await rawClient(t);
  socket.send(Buffer.from('{}'));
  assert.equal((await replyTo(null)).error?.code, 'INVALID_REQUEST');
  socket.send(Buffer.from([0xff, 0xfe]), { binary: false });
  await withDeadline(once(socket, 'close'), 30_000, 'close');
  assert.deepEqual(await client.call('ping'), {});
});

test('JSON may be nested 127 deep', async t => {
  const { socket, replyTo } = await rawClient(t);
  for (const depth of [127, 128, 1_000_000]) {
    socket.send(`{"id": ${depth}, "method": "ping", "extra": ${nest('[', '', ']', depth - 1)}}`);
    assert.equal((await replyTo(depth)).error?.code, depth > 127 ? 'LIMIT_EXCEEDED' : undefined);
  }
});

test('a message of over 128 MB is refused, and its socket closed', async t => {
  const { socket, replyTo } = await rawClient(t);
  const closed = new Promise(resolve => socket.once('close', resolve));
  socket.send(Buffer.alloc((128 << 20) + 1, ' '), { binary: false, mask: true });
  const { error } = await replyTo(null);
  assert.equal(error?.code, 'LIMIT_EXCEEDED');
  assert.match(error.message, /128 MB/);
  await withDeadline(closed, 30_000, 'close');
  assert.deepEqual(await client.call('ping'), {});
});

test('a message that is too large for the browser does not cost the browser', async t => {
  const session = await Console.open(t, client, site.origin);
  await refusal(session.call('sendInput', { type: 'text', text: 'x'.repeat(101 << 20) }), 'LIMIT_EXCEEDED');
  assert.equal(await session.value('page.title()'), 'Home');
});

test('a socket may have 10,000 requests under way, and can still cancel them', async t => {
  const session = await Console.open(t, client, site.origin);
  const { sessionId } = session;
  const { send, replies, replyTo } = await rawClient(t);
  for (let id = 0; id < 10_000; id++) send(id, 'execute', { sessionId, code: 'new Promise(() => {})', timeoutMs: 0 });
  send('more', 'ping');
  assert.equal((await replyTo('more')).error?.code, 'LIMIT_EXCEEDED');
  assert.deepEqual(await client.call('ping'), {});
  send('cancel', 'cancel', { sessionId });
  await eventually('every reply', () => replies.length === 10_002, 60_000);
  assert.equal(replies.filter(reply => reply.error?.code === 'CANCELLED').length, 10_000);
  await assertWorks(session, site);
});
