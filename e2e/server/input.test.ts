// A person's input through sendInput, and who answers a dialog.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { eventually } from '../support/deadline';
import { connect, type ServerEvent } from '../support/product';
import { Console, type Owner, startServer, startSite } from './harness';

const site = await startSite(
  { after },
  {
    '/': `<script src="/log.js"></script><body style="margin: 0; height: 5000px; width: 5000px">
    <input id="field" style="width: 200px; height: 50px">
    <script>watch('mousemove mousedown mouseup click keydown keyup', 'isTrusted clientX clientY button key')</script>`,
    '/ask': `<button style="width: 200px; height: 50px" onclick="document.title = prompt('Your name?')">Ask</button>`,
    '/busy': `<button onmousemove="for (const end = Date.now() + 400; Date.now() < end; );"
      onmousedown="since = Date.now()" onmouseup="document.title = Date.now() - since">Hold</button>`,
    '/slow-press': `<button style="width: 200px; height: 50px"
      onmousedown="for (const end = Date.now() + 2000; Date.now() < end; ); handled = performance.now()"
      onmouseup="document.title = event.timeStamp < handled ? 'let go at once' : 'held'">Press</button>`,
  },
);
const { server, client } = await startServer({ after }, [site.origin]);

async function send(session: Console, ...inputs: object[]) {
  for (const input of inputs) assert.deepEqual(await session.call('sendInput', input), {});
}
const click = (button?: string) => ['mouseDown', 'mouseUp'].map(type => ({ type, x: 20, y: 30, button }));
const press = (key: string) => ['keyDown', 'keyUp'].map(type => ({ type, key }));
const expectLog = (session: Console, lines: string[]) =>
  session.run(`expect.poll(() => page.evaluate('log')).toEqual(expect.arrayContaining(${JSON.stringify(lines)}))`);

/** Collects the events of `session`, as another tab of the UI would get them. */
async function watch(owner: Owner, { sessionId }: Console) {
  const events: ServerEvent[] = [];
  const watcher = await connect(server.url, { onEvent: event => events.push(event) });
  owner.after(watcher.stop);
  await watcher.call('watch', { sessionId });
  return events;
}

test('the mouse makes trusted events at the given point', async t => {
  const session = await Console.open(t, client, site.origin);
  await send(session, { type: 'mouseMove', x: 5, y: 6 }, ...click(), ...click('right'));
  await expectLog(session, [
    'mousemove field true 5 6 0',
    'mousedown field true 20 30 0',
    'mouseup field true 20 30 0',
    'click field true 20 30 0',
    'mousedown field true 20 30 2',
  ]);
});

test('a quick click stays quick on a page that is slow to take the press', async t => {
  const session = await Console.open(t, client, `${site.origin}/slow-press`);
  await Promise.all(click().map(input => session.call('sendInput', input)));
  assert.equal(await session.value('page.title()'), 'let go at once');
});

test('keys and text reach the focused field', async t => {
  const session = await Console.open(t, client, site.origin);
  await send(session, ...click(), ...press('a'), ...press('b'), ...press('Backspace'), { type: 'text', text: ' é😀' });
  await session.run(`expect(locator('input')).toHaveValue('a é😀')`);
  await expectLog(session, ['keydown field true a', 'keyup field true Backspace']);
});

test('a held modifier applies to the next key', async t => {
  const session = await Console.open(t, client, site.origin);
  await send(
    session,
    ...click(),
    { type: 'text', text: 'abc' },
    { type: 'keyDown', key: 'Shift' },
    ...press('ArrowLeft'),
  );
  await send(session, { type: 'keyUp', key: 'Shift' }, ...press('x'));
  await session.run(`expect(locator('input')).toHaveValue('abx')`);
});

test('the wheel scrolls', async t => {
  const session = await Console.open(t, client, site.origin);
  await send(session, { type: 'wheel', x: 300, y: 300, deltaX: 100, deltaY: 400 });
  await session.run(`expect.poll(() => page.evaluate('[scrollX, scrollY]')).toEqual([100, 400])`);
});

test('a dialog that a snippet opens with no listener is dismissed, and the call log says so', async t => {
  const session = await Console.open(t, client, `${site.origin}/ask`);
  const events = await watch(t, session);
  assert.equal(await session.value(`await locator('button').click(); page.title()`), 'null');
  const log = () => JSON.stringify(events.filter(event => event.method === 'callLog'));
  await eventually('notice in the call log', () => /dismissed/i.test(log()) && log().includes('Your name?'));
});

test('a dialog that a person opens is held until they answer', async t => {
  const session = await Console.open(t, client, `${site.origin}/ask`);
  const events = await watch(t, session);
  await send(session, ...click());
  const shown = await eventually('dialog', () => events.find(event => event.params.prompt)?.params.prompt);
  const { id, message } = shown as { id: number; message: string };
  assert.equal(message, 'Your name?');
  await session.call('answerPrompt', { id, accept: true, text: 'Ann' });
  await session.run(`expect(page).toHaveTitle('Ann')`);
});

test("a busy page gets the whole of a click's delay", async t => {
  const session = await Console.open(t, client, `${site.origin}/busy`);
  await session.run(`await getByRole('button').click({ delay: 300 })`);
  const held = Number(await session.value('page.title()'));
  assert.ok(held >= 299, `held for ${held} ms`);
});
