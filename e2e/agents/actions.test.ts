// The agent methods that act, judged by what the page received.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startServer, startSite } from '../server/harness';
import { runPlaywright } from './playwright';
import { BRIEFLY, failure, inPage, openAgent, watchSession } from './harness';

const LOG = '<script src="/log.js"></script>';
const site = await startSite(
  { after },
  {
    '/taps': `${LOG}<button id="twin" hidden>Save</button><button id="save"><b style="pointer-events: none">Save</b></button>
    <button id="edit1">Edit</button><button id="edit2">Edit</button>
    <button id="off" disabled>Off</button><button id="ghost" style="visibility: hidden">Ghost</button>
    <div style="position: relative"><button id="under">Under</button><div id="cover" style="position: absolute; inset: 0"></div></div>
    <div><template shadowrootmode="open"><button id="deep">Deep</button></template></div>
    <iframe src="/frame?Near"></iframe><iframe src="{{other}}/frame?Far"></iframe>
    <button id="low" style="display: block; margin-top: 3000px">Low</button>
    <script>
      watch('click dblclick', 'isTrusted');
      onmessage = ({ data }) => log.push(data);
      onpointerdown = event => (self.down = event.timeStamp);
      onpointerup = event => (self.held = event.timeStamp - down);
    </script>`,
    '/frame': `<button id="go"></button><input id="field"><script>
      go.textContent = field.ariaLabel = location.search.slice(1);
      go.onclick = () => parent.postMessage('framed ' + go.textContent, '*');
      field.oninput = () => parent.postMessage('typed ' + field.value, '*');
    </script>`,
    '/redraw': `${LOG}<div id="host"></div><script>
      watch('click');
      setInterval(() => (host.innerHTML = '<button id="fresh">Fresh</button>'), 400);
    </script>`,
    '/form': `<form id="order" data-testid="order" onsubmit="sent.push(event.submitter?.id + ' ' + who.value); return false">
      <label>Name <input id="who" value="Ann"></label><textarea id="notes" aria-label="Notes">One\nTwo</textarea>
      <button type="button">Help</button><button id="go">Go</button></form>
    <form data-testid="bare" onsubmit="sent.push('bare'); return false"><input aria-label="Query"></form>
    <input id="email" type="email" aria-label="Email" value="a@b"><input aria-label="Fixed" id="fixed" readonly>
    <div id="story" contenteditable aria-label="Story">Once</div><p>Words</p>
    <select id="size" aria-label="Size"><option>Small<option>Large</select><script>var sent = []</script>`,
    '/scroll': `<body style="width: 4000px; height: 4000px">
    <div id="box" data-testid="box" style="position: fixed; inset: 100px 300px; overflow: auto"><div style="width: 3000px; height: 3000px">Inner</div></div>`,
    '/drag': `<p draggable="true" ondragstart="event.dataTransfer.setData('text', 'card')">Card</p>
    <p ondragover="return false" ondrop="got.push(event.dataTransfer.getData('text')); return false">Bin</p>
    <p onpointerdown="moves = 0" style="user-select: none">Knob</p><p onpointerup="got.push(moves > 2 ? 'knob' : 'jump')">End</p>
    <script>var got = [], moves; onpointermove = () => moves++</script>`,
    '/dialogs': `<button onclick="got.push(confirm('Delete it?'))">Delete</button>
    <button onclick="got.push(prompt('Who?'))">Ask</button><a href="/form" target="_blank">More</a><script>var got = []</script>`,
    '/table': `<table><script>
      for (const name of ['Row 1', 'Row 10', 'Row 11'])
        document.write('<tr><td>' + name + '<td>0<td><button onclick="edited = parentNode.parentNode.rowIndex">Edit</button>');
    </script></table>`,
    '/tabs': '<a href="/late" target="_blank">Late</a> <a href="/slow" target="_blank">Never</a> <button>Stay</button>',
    '/late': { body: 'At last', delay: 1500 },
    '/slow': { body: '', delay: 600_000 },
    '/broken': { body: '', drop: true },
  },
);
const { server } = await startServer({ after });
const open = (t, path) => openAgent(t, server.url, site.origin + path);
/** Waits for the page's own state, which a wheel or a message from a frame changes a moment later. */
const comesTo = (agent, script, expected) =>
  agent.execute(
    `await expect.poll(() => page.evaluate(${JSON.stringify(script)})).toEqual(${JSON.stringify(expected)})`,
  );

test('taps reach their element, past a hidden twin, in a shadow root, out of view and in frames', async t => {
  const agent = await open(t, '/taps');
  const { matchedElementId, ...rest } = await agent.tap('Button[text="Save"]');
  assert.deepEqual(rest, { status: 'ok', code: "await page.getByRole('button', { name: 'Save' }).click();" });
  assert.equal((await agent.tapElement(matchedElementId)).matchedElementId, matchedElementId);
  for (const selector of ['text="Edit" & nth=1', 'text="Deep"', 'text="Low"']) await agent.tap(selector);
  const clicks = ['save', 'save', 'edit2', 'deep', 'low'].map(id => `click ${id} true`);
  assert.deepEqual(await inPage(agent, 'log.splice(0)'), clicks);
  for (const name of ['Near', 'Far']) {
    await agent.tap(`Button[text="${name}"]`);
    await agent.enterText(`Input[label="${name}"]`, 'hi');
    await comesTo(agent, 'log', [`framed ${name}`, 'typed hi']);
    await inPage(agent, 'log = []');
  }
});

test('a double tap and a long press', async t => {
  const agent = await open(t, '/taps');
  await agent.doubleTap('text="Save"');
  assert.deepEqual(await inPage(agent, 'log'), ['click save true', 'click save true', 'dblclick save true']);
  await agent.longPress('text="Save"');
  assert.ok((await inPage<number>(agent, 'held')) > 500);
});

test('an action that cannot be done says why, and touches nothing', async t => {
  const agent = await open(t, '/taps');
  const missing = await failure(agent.tap('key=nothing', BRIEFLY), 'ELEMENT_NOT_FOUND');
  assert.equal(missing.details.selector, 'key=nothing');
  const several = await failure(agent.tap('text="Edit"'), 'STRICT_MODE_VIOLATION');
  assert.deepEqual(
    several.details.elements.map(({ attrs }) => attrs.id),
    ['edit1', 'edit2'],
  );
  for (const [text, why] of [
    ['Off', /not enabled|disabled/],
    ['Ghost', /not visible/],
    ['Under', /cover/],
  ]) {
    const { message, details } = await failure(agent.tap(`text=${text}`, { timeoutMs: 1000 }), 'TIMEOUT');
    assert.match(message, why);
    assert.equal(details.selector, `text=${text}`);
  }
  const noGoal = await failure(agent.drag('text="Save"', 'key=nowhere', BRIEFLY), 'ELEMENT_NOT_FOUND');
  assert.equal(noGoal.details.selector, 'key=nowhere');
  assert.deepEqual(await inPage(agent, 'log'), []);
});

test('bad params are named', async t => {
  const agent = await open(t, '/taps');
  for (const [method, params, named] of [
    ['tap', {}, /selector/],
    ['tap', { selector: 'key=a', timeoutMs: -1 }, /timeoutMs/],
    ['enterText', { selector: 'key=a', text: 5 }, /text/],
    ['scroll', { direction: 'sideways' }, /direction/],
    ['scroll', { direction: 'up', amount: -5 }, /amount/],
    ['getLogs', { level: 'loud' }, /level/],
    ['waitForText', { text: ' ' }, /text/],
  ]) {
    assert.match((await failure(agent.call(method, params), 'INVALID_REQUEST')).message, named);
  }
});

test('an action waits for its element to come, to be enabled, and to be drawn anew', async t => {
  const agent = await open(t, '/taps');
  const late = agent.tap('text="Late"');
  await inPage(agent, `document.body.insertAdjacentHTML('afterbegin', '<button id="late">Late</button>')`);
  await late;
  const watcher = await watchSession(t, server.url, agent.sessionId);
  const enabled = agent.tap('text="Off"');
  await watcher.logged(({ code, status }) => code.includes("'Off'") && status === 'inProgress');
  await inPage(agent, `off.outerHTML = '<button id="on">Off</button>'`);
  await enabled;
  assert.deepEqual(await inPage(agent, 'log'), ['click late true', 'click on true']);

  await agent.navigate('/redraw');
  for (let times = 0; times < 10; times++) await agent.tap('text="Fresh"');
  assert.deepEqual(await inPage(agent, 'log'), Array(10).fill('click fresh'));
});

test('enterText replaces or adds, and text stays text', async t => {
  const agent = await open(t, '/form');
  const text = `O'Neil "\\" \${HOME} \${ 🎭 $PATH`;
  await agent.enterText('label="Name"', text);
  assert.equal(await inPage(agent, 'who.value'), text);
  await agent.enterText('label="Name"', '');
  for (const label of ['Name', 'Notes', 'Email', 'Story'])
    await agent.enterText(`label=${label}`, '.é', { clearFirst: false });
  const values = await inPage(agent, '[who.value, notes.value, story.textContent]');
  assert.deepEqual(values, ['.é', 'One\nTwo.é', 'Once.é']);
  assert.match(await inPage(agent, 'email.value'), /^a@b\../);
  for (const clearFirst of [true, false]) {
    await failure(agent.enterText('label="Fixed"', 'x', { clearFirst, ...BRIEFLY }), 'TIMEOUT');
    await assert.rejects(agent.enterText('text="Words"', 'x', { clearFirst, ...BRIEFLY }));
  }
  assert.deepEqual(await inPage(agent, '[fixed.value, story.textContent]'), ['', 'Once.é']);
  await agent.enterText('label="Size"', 'Large');
  assert.equal(await inPage(agent, 'size.value'), 'Large');
});

test('submit works from the focus, a field, a text area, a button and a form', async t => {
  const agent = await open(t, '/form');
  await agent.enterText('label="Name"', 'Bo');
  for (const selector of [undefined, 'label="Name"', 'label="Notes"', 'text="Go"', 'key=order', 'key=bare']) {
    await agent.submit(selector);
  }
  assert.deepEqual(await inPage(agent, 'sent'), [...Array(5).fill('go Bo'), 'bare']);
  await failure(agent.submit('text="Words"'), 'INVALID_REQUEST');
});

test('scroll moves the page or a container, has ended when it answers, and leaves the other alone', async t => {
  const agent = await open(t, '/scroll');
  const places = () => inPage(agent, '[scrollX, scrollY, box.scrollLeft, box.scrollTop]');
  await agent.scroll('down', { amount: 300 });
  assert.deepEqual(await places(), [0, 300, 0, 0]);
  await agent.scroll('right', { amount: 200 });
  await agent.scroll('up', { amount: 100 });
  await agent.scroll('left', { amount: 50 });
  assert.deepEqual(await places(), [150, 200, 0, 0]);
  await agent.scroll('down', { amount: 120, containerSelector: 'key=box' });
  await agent.scroll('right', { amount: 40, containerSelector: 'key=box' });
  assert.deepEqual(await places(), [150, 200, 40, 120]);
  await agent.scroll('down');
  assert.deepEqual(await places(), [150, 200 + 0.8 * 720, 40, 120]);
});

test('drag works with drag and drop, and with pointer events', async t => {
  const agent = await open(t, '/drag');
  await agent.drag('text="Card"', 'text="Bin"');
  await agent.drag('text="Knob"', 'text="End"');
  assert.deepEqual(await inPage(agent, 'got'), ['card', 'knob']);
});

test('navigate and navigateBack', async t => {
  const agent = await open(t, '/form');
  assert.deepEqual(await agent.navigate('/drag'), {
    status: 'ok',
    matchedElementId: null,
    code: "await page.goto('/drag');",
  });
  assert.equal(await inPage(agent, 'location.pathname'), '/drag');
  await agent.navigateBack();
  assert.equal(await inPage(agent, 'location.pathname'), '/form');
  await agent.navigate(`${site.other}/drag`);
  assert.equal(await inPage(agent, 'location.origin'), site.other);
  await failure(agent.navigate('/broken'), 'NAVIGATION_FAILED');
  await failure(agent.navigate('chrome://version'), 'NOT_ALLOWED');
  assert.match((await failure(agent.navigate('/slow', BRIEFLY), 'TIMEOUT')).message, /\b200 ?ms/);
});

test('a dialog is held and reported at once, and blocks the page until it is answered', async t => {
  const agent = await open(t, '/dialogs');
  const { dialog } = await agent.tap('text="Delete"');
  assert.deepEqual([dialog.type, dialog.message], ['confirm', 'Delete it?']);
  for (const request of [
    () => agent.getScreenSummary(),
    () => agent.tap('text="Ask"'),
    () => agent.waitForText('Ask'),
  ]) {
    await assert.rejects(request, /Delete it\?.*is open/);
  }
  await agent.answerDialog(false);
  await agent.tap('text="Delete"');
  await agent.answerDialog(true);
  await agent.tap('text="Ask"');
  await agent.answerDialog(true, { text: 'Yorick' });
  assert.deepEqual(await inPage(agent, 'got'), [false, true, 'Yorick']);
  await failure(agent.answerDialog(true), 'INVALID_REQUEST');
});

test('a tab that an action opens becomes the current one', async t => {
  const agent = await open(t, '/dialogs');
  await agent.tap('text="More"');
  await agent.enterText('label="Name"', 'Bo');
  assert.equal((await agent.getScreenSummary()).url, `${site.origin}/form`);
  assert.equal((await agent.execute(`context.pages()[1].getByLabel('Name').inputValue()`)).value, 'Bo');
});

test('a tab whose server is slow is waited for, and one that never loads fails no action', async t => {
  const agent = await open(t, '/tabs');
  await agent.tap('text="Late"');
  assert.equal((await agent.getScreenSummary()).url, `${site.origin}/late`);

  const other = await open(t, '/tabs');
  await other.setConfig({ timeoutMs: 10_000 });
  await other.tap('text="Never"');
  await other.tap('text="Stay"');
  assert.equal((await other.getScreenSummary()).url, `${site.origin}/tabs`);
});

test('each action is in the call log with its code, and that code does the same under Playwright', async t => {
  const agent = await open(t, '/form');
  const watcher = await watchSession(t, server.url, agent.sessionId);
  const lines: string[] = [];
  const did = async (action, script?: string) => {
    const { code } = await action;
    await watcher.logged(entry => entry.code.includes(code.split('\n')[0].replace(/^await |;$/g, '')));
    lines.push(code);
    if (!script) return;
    lines.push(
      `await expect.poll(() => page.evaluate('${script}')).toEqual(${JSON.stringify(await inPage(agent, script))});`,
    );
  };
  await did(agent.navigate('/form'));
  await did(agent.enterText('label="Name"', `O'Neil`));
  await did(agent.enterText('label="Name"', ' "Jr"', { clearFirst: false }));
  await did(agent.submit('key=order'), 'sent');
  await did(agent.navigate('/table'));
  await did(agent.tap('text="Edit" & nth=0'), 'edited');
  await did(agent.navigate('/drag'));
  await did(agent.drag('text="Card"', 'text="Bin"'), 'got');
  await did(agent.navigate('/scroll'));
  await did(agent.scroll('down', { amount: 120, containerSelector: 'key=box' }), 'box.scrollTop');
  await did(agent.scroll('down', { amount: 300 }), 'scrollY');
  await did(agent.navigate('/taps'));
  await did(agent.doubleTap('text="Edit" & nth=1'));
  await did(agent.longPress('text="Deep"', { durationMs: 50 }), 'log');
  await did(agent.tap('Button[text="Far"]'));
  await did(agent.waitForText('Near'));
  await did(agent.navigateBack());
  await did(agent.waitForRoute('scroll'));
  await runPlaywright(site.origin, lines.join('\n'));

  await failure(agent.tap('key=nothing', BRIEFLY), 'ELEMENT_NOT_FOUND');
  await watcher.logged(({ code, error }) => code.includes('key=nothing') && error?.code === 'ELEMENT_NOT_FOUND');
});
