// The agent methods that wait, and what may happen meanwhile.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { connect } from '../../clients/typescript/src';
import { startServer, startSite } from '../server/harness';
import { BRIEFLY, failure, inPage, openAgent, watchSession } from './harness';

const FOR_EVER = { timeoutMs: 0 };
const site = await startSite(
  { after },
  {
    '/': `<button onclick="done.hidden = false; busy.remove()">Load</button><a href="{{other}}/next">Next</a>
    <button onclick="history.pushState(0, '', '/orders/7?tab=2')">Push</button><a href="#/my list">Hash</a>
    <p id="busy" data-testid="busy">Loading</p><p id="done" data-testid="done" hidden>All <b>done</b> now</p>
    <p>Shown <span hidden>but not this</span></p><input aria-label="Name" oninput="localStorage.name = this.value"><button disabled>Off</button>`,
    '/next': '<h1>Arrived</h1>',
  },
);
const { server, client } = await startServer({ after });
const open = t => openAgent(t, server.url, site.origin);

test('waits do not hold up the action that ends them', async t => {
  const agent = await open(t);
  const waits = [agent.waitForElement('key=done'), agent.waitForText('all DONE'), agent.waitForNoElement('key=busy')];
  await agent.tap('text="Load"');
  const [done] = (await agent.listElements({ key: 'done' })).elements;
  const results = (await Promise.all(waits)).map(({ status, matchedElementId }) => [status, matchedElementId]);
  assert.deepEqual(results, [
    ['ok', done.id],
    ['ok', done.id],
    ['ok', null],
  ]);
});

test('a wait lasts through a navigation to another site', async t => {
  const agent = await open(t);
  const waits = [agent.waitForText('Arrived'), agent.waitForRoute('/next'), agent.waitForNoElement('key=busy')];
  await agent.tap('text="Next"');
  await Promise.all(waits);
});

test('a route is the path or what follows #', async t => {
  const agent = await open(t);
  await agent.tap('text="Push"');
  for (const route of ['/orders/7', 'orders/7', '/orders/7?tab=2']) await agent.waitForRoute(route);
  assert.match((await failure(agent.waitForRoute('/orders', BRIEFLY), 'TIMEOUT')).message, /\/orders\/7/);
  await agent.tap('text="Hash"');
  await agent.waitForRoute('/my list');
});

test('a wait that runs out says what for, and hidden things do not end it', async t => {
  const agent = await open(t);
  await agent.setConfig(BRIEFLY);
  assert.equal((await failure(agent.waitForElement('key=no'), 'ELEMENT_NOT_FOUND')).details.selector, 'key=no');
  assert.match((await failure(agent.waitForElement('key=done'), 'TIMEOUT')).message, /200 ?ms[^]*not visible/);
  assert.equal((await failure(agent.waitForNoElement('key=busy'), 'TIMEOUT')).details.selector, 'key=busy');
  for (const text of ['All done', 'but not this']) await failure(agent.waitForText(text), 'TIMEOUT');
  await agent.waitForNoElement('key=done');
  await agent.waitForElement('type=Button');
});

test('cancel ends waits and actions, and the session goes on', async t => {
  const agent = await open(t);
  const requests = [
    agent.waitForElement('key=no', FOR_EVER),
    agent.waitForRoute('/no', FOR_EVER),
    agent.tap('text="Off"', FOR_EVER),
    agent.tap('key=no', FOR_EVER),
  ];
  const cancelled = requests.map(request => failure(request, 'CANCELLED'));
  await agent.getScreenSummary();
  await agent.cancel();
  await Promise.all(cancelled);
  await agent.tap('text="Load"');
  await agent.waitForText('All done');
});

test('a client that leaves takes its action with it', async t => {
  const agent = await open(t);
  const watcher = await watchSession(t, server.url, agent.sessionId);
  const leaver = await connect(server.url, { session: { id: agent.sessionId } });
  const lost = failure(leaver.tap('text="Off"', FOR_EVER), 'CONNECTION_CLOSED');
  await watcher.logged(({ code }) => code.includes("'Off'"));
  await Promise.all([leaver.close(), lost]);
  await watcher.logged(({ error }) => error?.code === 'CANCELLED');
  await agent.tap('text="Load"');
});

test('closing a session ends its waits', async t => {
  const agent = await open(t);
  const ended = assert.rejects(agent.waitForText('Never', FOR_EVER), { name: 'FootlightError' });
  await agent.getScreenSummary();
  await client.closeSession(agent.sessionId);
  await ended;
});

test('actions that are sent together are all done, one at a time', async t => {
  const agent = await open(t);
  const words = ['one ', 'three ', 'two '];
  await Promise.all(words.map(word => agent.enterText('label="Name"', word, { clearFirst: false })));
  assert.deepEqual((await inPage<string>(agent, 'localStorage.name')).match(/\w+ /g).sort(), words);
});

test('clients in separate sessions work at once, while another is stuck', async t => {
  const stuck = await open(t);
  const cancelled = failure(stuck.tap('text="Off"', FOR_EVER), 'CANCELLED');
  const work = async name => {
    const agent = await open(t);
    await agent.enterText('label="Name"', name);
    await agent.tap('text="Load"');
    await agent.waitForText('All done');
    return agent;
  };
  const names = ['Ann', 'Bo', 'Cy'];
  const agents = await Promise.all(names.map(work));
  assert.deepEqual(await Promise.all(agents.map(agent => inPage(agent, 'localStorage.name'))), names);

  const guest = await connect(server.url, { session: { id: agents[1].sessionId } });
  assert.equal(await guest.getByRole('textbox').text(), 'Bo');
  await guest.close();
  await agents[1].waitForText('All done');
  await stuck.cancel();
  await cancelled;
});
