// A saved test has all that was done for it: what a person did while the autopilot waited, and what a snippet declared.
import assert from 'node:assert/strict';
import { after, beforeEach, test } from 'node:test';
import { Mcp } from '../agents/mcp-client';
import { KEY } from '../models/mocks/server';
import { keysOf, Pilot } from '../models/pilot';
import { call, done, follow, heldBack, press } from '../models/script';
import { type Console, makeFolder, type Owner, startServer } from '../server/harness';
import { click, clickByHand, startTrail } from '../server/trail';
import { Bench, codes, type TestView } from '../workbench/bench';

const { site, deeds } = await startTrail({ after });
const cwd = await makeFolder({ after });
const { server } = await startServer({ after }, [site.origin, '--no-screenshots'], { cwd, env: keysOf(KEY) });

const tap = (id: string) => call('browser_click', { selector: `#${id}` });

beforeEach(() => void deeds());

/** The test in hand must pass, and do to the app what was done to it when it was made. */
async function assertReplays(session: Console, expected: string) {
  assert.equal(deeds(), expected);
  const view = (await session.call('runTest')) as TestView & { hasPassed: boolean };
  assert.deepEqual([deeds(), view.hasPassed], [expected, true], `${view.summary}\n${codes(view).join('\n')}`);
}

async function declareAndClick(session: Console) {
  await session.run(`const button = getByRole('button', { name: 'b' })`);
  await session.run('button.click()');
}

/** Clicks b, c and b. */
async function workByHand(session: Console) {
  await session.run('page.get_by_role("button", name="b").click()');
  await clickByHand(session, 'c');
  await session.run('page.title()');
  await declareAndClick(session);
}

const PAUSES = [
  ['what a person does while the autopilot is paused', workByHand, 'abcba'],
  ['a variable that they declare as the pause begins', declareAndClick, 'aba'],
] as const;

for (const [name, work, expected] of PAUSES) {
  test(`${name} is in the saved test`, async t => {
    const held = heldBack(done());
    const script = [tap('a'), held.turn, tap('a'), done()];
    const pilot = await Pilot.open(t, server.url, { url: site.origin, script, isWatched: true });
    const running = pilot.run();
    await held.reached;
    await pilot.session.call('pauseGoal');
    await work(pilot.session);
    await pilot.session.call('resumeGoal');
    await running;
    await pilot.session.call('saveGoalAsTest');
    await assertReplays(pilot.session, expected);
  });
}

const QUESTIONS = [
  ['a destructive click', press('Delete account'), true, 'abcbDa'],
  ['a destructive click that is declined', press('Delete account'), false, 'abcba'],
  ['an address at another origin', call('browser_navigate', { url: site.other }), true, 'abcb@a'],
] as const;

for (const [name, turn, approve, expected] of QUESTIONS) {
  test(`so is what they do while they are asked about ${name}`, async t => {
    const script = [tap('a'), turn, tap('a'), done()];
    const pilot = await Pilot.open(t, server.url, { url: site.origin, script, isWatched: true });
    const running = pilot.run();
    await pilot.view('a question', view => view.question);
    await workByHand(pilot.session).finally(() => pilot.session.call('answerGoal', { approve }));
    await running;
    await pilot.session.call('saveGoalAsTest');
    await assertReplays(pilot.session, expected);
  });
}

test('while a link waits for approval its tab takes no input, so a person is refused and nothing is lost', async t => {
  const script = [tap('a'), follow('Away'), tap('a'), done()];
  const pilot = await Pilot.open(t, server.url, { url: site.origin, script, isWatched: true });
  const running = pilot.run();
  await pilot.view('a question', view => view.question);
  await assert.rejects(pilot.session.run(click('b')), /Answer its question/);
  await pilot.session.call('answerGoal', { approve: false });
  await running;
  await pilot.session.call('saveGoalAsTest');
  await assertReplays(pilot.session, 'aa');
});

test('an MCP snippet that only declares is saved if a later one uses it', async t => {
  const mcp = await Mcp.overHttp(t, `${server.url}/mcp`);
  for (const code of [
    `const id = '#a'`,
    `const { first } = { first: page.locator(id) }`,
    `const b = page.locator('#b'), second = page.locator('#c')`,
    `async function twice(button) {\n  await button.click();\n  await button.click();\n}`,
    'await twice(first)',
    'second.click()',
    click('b'),
  ]) {
    await mcp.use('run_snippet', { code });
  }
  await mcp.use('save_test', { name: 'Declared' });
  // In a session that has none of the variables.
  const fresh = await Bench.create(t, server.url, site.origin);
  await fresh.ask('openTest', { path: 'tests/declared.md' });
  await assertReplays(fresh, 'aacb');
});

/** The code that is saved for these snippets. */
async function saved(owner: Owner, ...snippets: string[]) {
  const mcp = await Mcp.overHttp(owner, `${server.url}/mcp`);
  for (const code of snippets) await mcp.use('run_snippet', { code });
  return `${(await mcp.use('save_test', { name: 'Other', overwrite: true })).code}`;
}

test('one whose variable is never used is left out', async t => {
  assert.doesNotMatch(await saved(t, 'const unused = await page.title()', click('a')), /unused/);
});

test('a call that the console has awaited is saved with its await', async t => {
  assert.match(await saved(t, `const press = id => page.click(id)`, `press('#a')`), /await press\('#a'\)/);
});
