// The built-in planner where it must not go on, and in a conversation.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import type { GoalResult, GoalView } from '../../clients/typescript/src/generated';
import { Console, type Owner, startServer, startSite } from '../server/harness';
import { eventually } from '../support/deadline';
import { connect } from '../support/product';
import { NOTES } from './pages';

const { origin } = await startSite(
  { after },
  {
    '/': `<h1>Crew</h1><input type="search" aria-label="Search">${NOTES}
      <ul><li>Ada <button onclick="note('Ada')">Edit</button><li>Grace <button onclick="note('Grace')">Edit</button></ul>
      <p style="position: relative"><button onclick="note('Save')">Save</button><span style="position: absolute; inset: 0"></span></p>
      <label><input type="checkbox" onclick="return false"> Stuck</label>`,
    '/greet': `<label>Name <input></label>
      <button onclick="document.querySelector('p').textContent = 'Hello, ' + document.querySelector('input').value">Greet</button><p>`,
  },
);
const { server, client } = await startServer({ after }, ['--timeout', '3000']);

const runGoal = (session: Console, goal: string) => session.call('runGoal', { goal }) as Promise<GoalResult>;
const notesOf = (session: Console) => session.value(`await page.locator('output').textContent()`);

async function openCrew(owner: Owner, through = client): Promise<Console> {
  const session = await Console.open(owner, through);
  // The server's short timeout is for the steps that fail.
  await session.run(`await page.goto('${origin}', { timeout: 30_000 })`);
  return session;
}

async function failure(session: Console, goal: string): Promise<GoalResult> {
  const result = await runGoal(session, goal);
  assert.equal(result.status, 'failed', `${goal}: ${result.summary}`);
  return result;
}

test('an open-ended goal needs a model, and no part of it is done', async t => {
  const session = await openCrew(t);
  for (const goal of [
    'Find out who joined last',
    'Click Edit for Ada, then find out who joined last',
    'Search for the newest member and promote her',
    'Open whichever profile looks oldest',
  ]) {
    const { summary, steps } = await failure(session, goal);
    assert.match(summary, /needs a model.*--model/);
    assert.deepEqual(steps, []);
  }
  assert.equal(await notesOf(session), '');
});

test('a tie stops it with nobody watching, and is put to a person who is', async t => {
  const views: GoalView[] = [];
  const watcher = await connect(server.url, {
    onEvent: ({ method, params }) => method === 'goal' && views.push(params as unknown as GoalView),
  });
  const session = await openCrew(t, watcher);
  t.after(watcher.stop);
  assert.match((await failure(session, 'Click Edit')).summary, /equally[^]*Ada[^]*Grace/);

  await session.call('watch');
  const run = runGoal(session, 'Click Edit');
  const question = await eventually('question', () => views.find(view => view.question)?.question);
  assert.match(question.text, /2\. button "Edit" in "Grace/);
  await session.call('answerGoal', { text: '2' });
  assert.equal((await run).status, 'done');
  assert.equal(await notesOf(session), 'Grace;');
});

test('an action that misses is never done, and is no step of the test', async t => {
  const session = await openCrew(t);
  const covered = await failure(session, 'Click Edit for Ada, click Save, click Edit for Grace');
  assert.match(covered.summary, /Save[^]*(intercepts|cover)/);
  assert.equal(covered.steps.length, 1);
  assert.deepEqual((await failure(session, 'Tick Stuck')).steps, []);
  assert.equal(await notesOf(session), 'Ada;');
});

test('with no model, a conversation lists the controls and adds the steps that work', async t => {
  const session = await Console.open(t, client);
  const reply = async (method: string, params: object) =>
    ((await session.call(method, params)) as { reply: string }).reply;
  const say = (text: string) => reply('say', { text });
  assert.match(await reply('designTest', { name: 'Greeting' }), /no model[^]*Which URL/);
  assert.match(await say(`${origin}/greet`), /textbox "Name", button "Greet"[^]*type … into "Name"/);
  assert.match(await say('type Ada into Name'), /^Added: [^]*For instance: click "Greet"/);
  assert.match(await say('be creative'), /needs a model/);
  await say('click Greet and check that the page says Hello, Ada');

  const { text } = (await session.call('exportTest', { to: 'ts' })) as { text: string };
  assert.match(text, /'Greeting'[^]*goto\([^]*fill\('Ada'\)[^]*click\(\)[^]*expect\(.*Hello, Ada/);
  assert.doesNotMatch(text, /creative/);
});
