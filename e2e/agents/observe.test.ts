// The agent methods for errors, logs, frames, pictures and settings, and that no answer has a secret in it.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startServer, startSite } from '../server/harness';
import { eventually } from '../support/deadline';
import { BRIEFLY, failure, inPage, openAgent, watchSession } from './harness';

const site = await startSite(
  { after },
  {
    '/': `<body style="margin: 0; height: 2000px"><button onclick="explode()" data-qa="boom">Throw</button>
    <button onclick="Promise.reject(new Error('Broken promise'))">Reject</button>
    <button onclick="console.error('Complaint')">Complain</button><iframe src="{{other}}/frame"></iframe>
    <script>function explode() { throw new TypeError('Boom') }</script>`,
    '/frame': `<button onclick="throw new Error('Framed')">Inner</button>`,
    '/login': `<label>Password <input id="pass" type="password"></label><input id="copy" aria-label="Copy">
    <button onclick="leak()">Leak</button><button onclick="alert(pass.value)">Alert</button><p id="a"></p><p id="b"></p><p id="long"></p>
    <script>function leak() {
      const { value } = pass;
      document.title = a.textContent = b.textContent = a.dataset.word = copy.value = value;
      long.textContent = long.dataset.long = 'x'.repeat(190) + value;
      history.replaceState(0, '', '?p=' + encodeURIComponent(value));
      console.log(value);
      throw new Error('Bad ' + value);
    }</script>`,
    '/stored': `<script>var found = [document.cookie, localStorage.length, sessionStorage.length]</script>`,
  },
);
const { server } = await startServer({ after });
const open = (t, path = '/') => openAgent(t, server.url, site.origin + path);
const errorsOnceThere = (agent, count) =>
  eventually(`${count} errors`, async () => {
    const errors = await agent.getErrors();
    return errors.length >= count && errors;
  });

test('errors are kept with their stacks, and streamed only to who asked and while they ask', async t => {
  const [agent, other] = await Promise.all([open(t), open(t)]);
  const [streamed, overheard] = [[], []];
  await agent.tap('text="Throw"');
  const [first] = await errorsOnceThere(agent, 1);
  assert.equal(first.type, 'exception');
  assert.match(first.message, /Boom/);
  assert.match(first.stack, /explode/);
  assert.ok(Math.abs(first.timestamp - Date.now()) < 600_000);

  await other.subscribeErrors(error => overheard.push(error));
  const unsubscribe = await agent.subscribeErrors(error => streamed.push(error));
  await agent.call('subscribeErrors');
  for (const [index, text] of ['Reject', 'Complain', 'Inner'].entries()) {
    await agent.tap(`text=${text}`);
    await eventually(text, () => streamed[index]);
  }
  const later = await agent.getErrors({ sinceTimestamp: first.timestamp });
  assert.deepEqual(
    later.map(({ type, message }) => `${type} ${message.replace('Error: ', '')}`),
    ['exception Broken promise', 'console Complaint', 'exception Framed'],
  );
  // By the plain method, so that the client's listener would still hear one that came.
  await agent.call('unsubscribeErrors');
  await agent.tap('text="Throw"');
  await errorsOnceThere(agent, 5);
  await unsubscribe();
  assert.deepEqual(
    streamed,
    later.map(error => ({ ...error, sessionId: agent.sessionId })),
  );
  assert.deepEqual([overheard, await other.getErrors()], [[], []]);
});

test('logs come by level and by time', async t => {
  const agent = await open(t);
  await inPage(
    agent,
    `console.debug('d'); console.log('l', 1); console.info('i'); console.warn('w'); console.error('e')`,
  );
  const lines = async options => (await agent.getLogs(options)).map(({ level, message }) => `${level} ${message}`);
  assert.deepEqual(await lines({}), ['debug d', 'info l 1', 'info i', 'warning w', 'error e']);
  assert.deepEqual(await lines({ level: 'warning' }), ['warning w', 'error e']);
  const sinceTimestamp = (await agent.getLogs()).at(-1).timestamp;
  await agent.navigate('/');
  await inPage(agent, `console.log('later')`);
  assert.deepEqual(await lines({ sinceTimestamp }), ['info later']);
});

test('the buffers keep the last 1,000, and chatter does not push errors out', async t => {
  const agent = await open(t);
  await inPage(
    agent,
    `for (let i = 0; i < 1200; i++) console.error('e' + i); for (let i = 0; i < 1200; i++) console.log('l' + i)`,
  );
  const ends = all => [all.length, all[0].message, all.at(-1).message];
  assert.deepEqual(ends(await agent.getErrors()), [1000, 'e200', 'e1199']);
  assert.deepEqual(ends(await agent.getLogs()), [1000, 'e701', 'l1199']);
});

test('frame times show a page that blocks', async t => {
  const agent = await open(t);
  await agent.getScreenSummary();
  const block = 'for (const end = performance.now() + 100; performance.now() < end; );';
  await inPage(
    agent,
    `(async () => { for (let i = 0; i < 5; i++) { await new Promise(requestAnimationFrame); ${block} } })()`,
  );
  const metrics = await agent.getPerformanceMetrics({ windowMs: 60_000 });
  assert.ok(metrics.jankyFrames >= 4 && metrics.p99FrameTimeMs >= 90, JSON.stringify(metrics));
  assert.ok(Math.abs(metrics.meanFrameTimeMs * metrics.frames - metrics.windowMs) < metrics.frames);
  assert.ok(Math.abs(metrics.fps - 1000 / metrics.meanFrameTimeMs) < 1);
  await failure(agent.getPerformanceMetrics({ windowMs: 0 }), 'INVALID_REQUEST');
});

test('a screenshot is a PNG of the viewport, the page or a part', async t => {
  const agent = await open(t);
  const sizeOf = async options => {
    const png = Buffer.from(await agent.captureScreenshot(options));
    return [png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)];
  };
  assert.deepEqual(await sizeOf({}), ['PNG', 1280, 720]);
  assert.deepEqual(await sizeOf({ fullPage: true }), ['PNG', 1280, 2000]);
  assert.deepEqual(await sizeOf({ rect: { x: 5, y: 5, width: 40, height: 30 } }), ['PNG', 40, 30]);
  await failure(sizeOf({ rect: { x: 0, y: 0, width: 0, height: 30 } }), 'INVALID_REQUEST');
});

test('setConfig changes the session, and refuses what it does not know', async t => {
  const agent = await open(t);
  await agent.setConfig({
    viewport: { width: 500, height: 400 },
    locale: 'de-DE',
    timezoneId: 'Asia/Tokyo',
    colorScheme: 'dark',
    reducedMotion: 'reduce',
    testIdAttribute: 'data-qa',
  });
  await agent.navigate('/');
  const media = `matchMedia('(prefers-color-scheme: dark) and (prefers-reduced-motion)').matches`;
  const seen = await inPage(agent, `[innerWidth, innerHeight, navigator.language, new Date(0).getHours(), ${media}]`);
  assert.deepEqual(seen, [500, 400, 'de-DE', 9, true]);
  assert.equal((await agent.listElements({ key: 'boom' })).elements[0].label, 'Throw');
  await agent.setConfig({ offline: true });
  assert.equal(await inPage(agent, 'navigator.onLine'), false);
  for (const config of [{ colour: 'red' }, { viewport: 'big' }, { timezoneId: 'Mars/Olympus' }]) {
    await failure(agent.call('setConfig', config), 'INVALID_REQUEST');
  }
  // What was refused has left nothing behind that would break a new tab.
  await agent.setConfig({ offline: false });
  assert.equal((await agent.execute(`(await context.newPage()).evaluate('new Date(0).getHours()')`)).value, 9);
});

test('resetAppState clears cookies and storage, and starts again', async t => {
  const agent = await open(t, '/stored');
  await agent.navigate('/');
  await inPage(
    agent,
    `document.cookie = 'a=1'; localStorage.a = sessionStorage.a = 1; new Promise(done => (indexedDB.open('db').onsuccess = () => done()))`,
  );
  await agent.resetAppState();
  const state = await inPage(agent, 'indexedDB.databases().then(all => [location.pathname, ...found, all.length])');
  assert.deepEqual(state, ['/stored', '', 0, 0, 0]);
});

test('a password that a page spreads about is in no answer and no event', async t => {
  const password = 'hunter-2 & "Zq9x7w"';
  const agent = await open(t, '/login');
  const watcher = await watchSession(t, server.url, agent.sessionId);
  const heard: unknown[] = [];
  const keep = request =>
    request.then(
      result => (heard.push(result), result),
      ({ message, details }) => heard.push({ message, details }),
    );
  await agent.subscribeErrors(error => heard.push(error));
  assert.match((await keep(agent.enterText('label="Password"', password))).code, /fill\(process\.env\.PASSWORD\)/);
  await keep(agent.tap('text="Leak"'));
  await eventually('streamed error', () => heard.some(each => 'stack' in each));
  const { elements } = await keep(agent.listElements());
  for (const { id } of elements) await keep(agent.getElementDetails(id));
  for (const method of ['getTreeSnapshot', 'getScreenSummary', 'getErrors', 'getLogs']) await keep(agent.call(method));
  await keep(agent.tap('text*="hunt"'));
  await keep(agent.tap('id=a'));
  await keep(agent.waitForElement('id=long'));
  await keep(agent.waitForRoute('/login'));
  await keep(agent.waitForRoute('/elsewhere', BRIEFLY));
  await keep(agent.tap('text="Alert"'));
  await keep(agent.getScreenSummary());
  await keep(agent.answerDialog(true));
  await agent.navigate('/login');
  await keep(agent.enterText('label="Copy"', '${PASSWORD}'));
  await watcher.logged(({ code }) => code.includes('Copy'));
  // Its beginning counts too, which is what clipping a long text would leave.
  const leaks = JSON.stringify([heard, watcher.events]).match(/.{0,80}(hunter-|Zq9x).{0,40}/g);
  assert.deepEqual(leaks, null);
  assert.equal(await inPage(agent, 'copy.value'), password);
});
