// The autopilot's loop with a model: its history, its limits, a person's control of it, and what it keeps to itself.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { refusal, startServer, startSite } from '../server/harness';
import { withDeadline } from '../support/deadline';
import { KEY } from './mocks/server';
import { FORM } from './page';
import { keysOf, Pilot } from './pilot';
import { call, done, giveUp, heldBack, observationsIn, press, toldAt } from './script';

const PASSWORD = 'tr0ub4dor&3';
const HANG_MS = 30_000;

const site = await startSite({ after }, { '/': FORM });
const { server } = await startServer({ after }, ['--timeout', '2000'], {
  env: { ...keysOf(KEY), FOOTLIGHT_LOG: 'debug' },
});
const open = (t, script, rest?) => Pilot.open(t, server.url, { url: site.origin, script, ...rest });

test('only the newest observation and screenshot stay in the history', async t => {
  const pilot = await open(t, [...Array(3).fill(press('Count')), done()]);
  await pilot.run();
  for (const { prompt } of pilot.mock.exchanges) {
    assert.equal(observationsIn(prompt).length, 1);
    assert.ok(prompt.inputs.reduce((sum, input) => sum + input.images, 0) <= 1);
  }
  const { prompt } = pilot.mock.exchanges.at(-1);
  assert.match(observationsIn(prompt)[0], /Counted 2/);
  assert.equal(prompt.inputs.filter(input => input.from === 'tool').length, 3);
});

test('it stops at the step limit', async t => {
  const pilot = await open(t, Array(5).fill(press('Count')));
  assert.match((await pilot.run('failed', 'Count on', 3)).summary, /3 steps/);
  assert.equal((await pilot.deeds()).length, 3);
  assert.match((await refusal(pilot.attempt('Count on', 61), 'INVALID_REQUEST', 'LIMIT_EXCEEDED')).message, /60/);
});

test('it notices that it is going in circles', async t => {
  const pilot = await open(t, Array(20).fill(press('Nothing')));
  assert.match((await pilot.run('failed')).summary, /circles/);
  assert.ok(pilot.mock.exchanges.length < 8);
});

test("a miss goes back to the model with the inspector's explanation, and is no step of the result", async t => {
  const pilot = await open(t, [press('Cuont'), giveUp]);
  const result = await pilot.run('failed');
  assert.deepEqual(result.steps, []);
  assert.match(result.summary, /It cannot be done/);
  assert.match(toldAt(pilot.mock, 1), /Count/);
});

test('success is not reported after an action that failed', async t => {
  const pilot = await open(t, [call('browser_click', { ref: 'e999' }), done(), done()]);
  assert.match((await pilot.run('failed')).summary, /last action failed/);
});

for (const [when, turn] of [
  ['before the model has answered', () => new Promise(() => {})],
  ['in mid-stream', press('Count', { text: 'Counting', fault: 'stall' })],
  ['while it waits to try again', { status: 429, retryAfter: 20 }],
]) {
  test(`Stop ends a goal ${when}`, async t => {
    const pilot = await open(t, [turn]);
    const ended = pilot.attempt().then(
      result => result.status,
      error => error.code,
    );
    await pilot.asked(1);
    await pilot.session.call('cancel');
    assert.match(await ended, /^(stopped|CANCELLED)$/);
    await withDeadline(pilot.mock.exchanges[0].ended, HANG_MS, "end of the model's connection");
    assert.deepEqual([await pilot.deeds(), pilot.mock.exchanges.length], [[], 1]);
  });
}

test('while it is paused the user can work, and the model then sees what they did', async t => {
  const held = heldBack(press('Count'));
  const pilot = await open(t, [held.turn, press('Add'), done()]);
  const running = pilot.run();
  await Promise.race([running, held.reached]);
  await pilot.session.call('pauseGoal');
  held.release();
  await pilot.view('the pause', view => view.status === 'paused');
  await pilot.session.run("await page.getByLabel('Name').fill('By hand')");
  assert.deepEqual([await pilot.deeds(), pilot.mock.exchanges.length], [[], 1]);
  await pilot.session.call('resumeGoal');
  await running;
  assert.match(observationsIn(pilot.mock.exchanges[1].prompt)[0], /By hand/);
  assert.equal((await pilot.deeds()).at(-1), 'Added By hand');
});

test("the user's answer to a question goes to the model", async t => {
  const pilot = await open(t, [call('ask_user', { question: 'Which name?' }), done()], { isWatched: true });
  const running = pilot.run();
  assert.equal((await pilot.view('a question', view => view.question)).question.text, 'Which name?');
  await pilot.session.call('answerGoal', { text: 'Grace' });
  await running;
  assert.match(toldAt(pilot.mock, 1), /Grace/);
});

test('a secret reaches the page, but the model only by its name, even when the page shows it', async t => {
  const pilot = await open(
    t,
    [
      call('browser_type', { label: 'Password', text: '${SHOP_PASSWORD}' }),
      call('browser_search', { query: 'You typed' }),
      call('browser_assert', { label: 'Password', that: 'value', expected: 'other' }),
      call('browser_type', { label: 'Name', text: '${OPENAI_API_KEY}' }),
      press('Count'),
      done(),
    ],
    { isWatched: true },
  );
  await pilot.session.call('setSecret', { name: 'SHOP_PASSWORD', value: PASSWORD });
  const result = await pilot.run('done', `Log in with ${PASSWORD}`);
  const seen = JSON.stringify([pilot.mock.exchanges.map(each => each.body), pilot.events, result, server.output]);

  assert.ok(!seen.includes(PASSWORD), 'the secret got out');
  assert.ok(!seen.includes(KEY), 'the key got out');
  assert.match(pilot.mock.exchanges[0].body, /SHOP_PASSWORD/);
  assert.match(result.steps[0].code, /fill\(process\.env\.SHOP_PASSWORD\)/);
  assert.equal(await pilot.session.value("page.getByLabel('Password').inputValue()"), PASSWORD);
  assert.notEqual(await pilot.session.value("page.getByLabel('Name').inputValue()"), KEY);
});
