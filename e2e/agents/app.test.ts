// `[app]` in footlight.toml: what the screen summary, the planners and MCP make of it.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { KEY } from '../models/mocks/server';
import { keysOf, Pilot } from '../models/pilot';
import { done } from '../models/script';
import { makeFolder, runCommand, startServer, startSite } from '../server/harness';
import { inPage, openAgent } from './harness';
import { Mcp } from './mcp-client';

const WORD = 'open-sesame';
const site = await startSite(
  { after },
  {
    '/': `<title>Club</title><button>Help</button><label>Password <input id="pass" type="password"></label>
    <button data-testid="enter" onclick="got.push(pass.value)">Enter</button><a href="#">Join</a>
    <button hidden data-testid="leave">Leave</button><button onclick="got.push('waved')">Wave</button><script>var got = []</script>`,
    '/plain': '<button>Other</button>',
  },
);
const SETTINGS = `
[app]
primary-actions = ['role=link & text="Join"', "key=leave", "key=enter"]
secrets = ["CLUB_PASSWORD"]

[app.flows]
"Log in" = "type $CLUB_PASSWORD into Password, then click Enter"
"Wave and wave" = """
click Wave
click Wave
"""
"Guest entry" = "type guest-word into Password, then click Enter"
`;
const cwd = await makeFolder({ after }, { 'footlight.toml': SETTINGS });
const { server } = await startServer({ after }, [], { cwd, env: { CLUB_PASSWORD: WORD, ...keysOf(KEY) } });
const open = t => openAgent(t, server.url, site.origin);

test('the summary has the primary actions that show, in their order, and the flows', async t => {
  const agent = await open(t);
  const { primaryActions, flows } = await agent.getScreenSummary();
  assert.deepEqual(primaryActions, ['Join', 'Enter']);
  assert.deepEqual(flows.map(({ name }) => name).sort(), ['Guest entry', 'Log in', 'Wave and wave']);
  assert.doesNotMatch(JSON.stringify(flows), /guest-word/);
  await agent.navigate('/plain');
  assert.deepEqual((await agent.getScreenSummary()).primaryActions, ['Other']);
});

test("the built-in planner follows a flow by its name, alone or among a goal's steps", async t => {
  const agent = await open(t);
  const results = [];
  for (const goal of ['wave and wave', 'Log in, then click Wave', 'click Wave, then guest entry']) {
    results.push(await agent.call('runGoal', { goal }));
    assert.equal(results.at(-1).status, 'done', results.at(-1).summary);
  }
  assert.deepEqual(await inPage(agent, 'got'), ['waved', 'waved', WORD, 'waved', 'waved', 'guest-word']);
  assert.match(results[1].steps.map(({ code }) => code).join(), /process\.env\.CLUB_PASSWORD/);
  assert.doesNotMatch(JSON.stringify(results), /open-sesame|guest-word/);
});

test('its secrets can be typed by name, and no other variable can', async t => {
  const agent = await open(t);
  for (const text of ['${CLUB_PASSWORD}', '${OPENAI_API_KEY}']) {
    await agent.enterText('label="Password"', text);
    await agent.tap('key=enter');
  }
  assert.deepEqual(await inPage(agent, 'got'), [WORD, '${OPENAI_API_KEY}']);
});

test('a model and an MCP host are told the flows, the primary actions and the names of the secrets', async t => {
  const pilot = await Pilot.open(t, server.url, { url: site.origin, script: [done()] });
  await pilot.run();
  const { system, inputs } = pilot.mock.exchanges[0].prompt;
  const mcp = await Mcp.overHttp(t, `${server.url}/mcp?session=${(await open(t)).sessionId}`);
  const toHost = mcp.client.getInstructions() + (await mcp.use('browser_state')).text;
  for (const told of [system + inputs.map(({ text }) => text).join('\n'), toHost]) {
    assert.match(told, /Log in: type \$\{?CLUB_PASSWORD\}? into Password/);
    assert.match(told, /primary actions.*Join.*Enter/i);
    assert.doesNotMatch(told, /open-sesame|guest-word/);
  }
});

test('a mistake in it stops the start, and is named', async t => {
  for (const [text, named] of [
    ['primary-actions = ["Sign in"]', /primary-actions.*column/],
    ['flow = "click Go"', /flow/],
  ]) {
    const folder = await makeFolder(t, { 'footlight.toml': `[app]\n${text}` });
    const { status, stderr } = await runCommand(['goal', '--url', site.origin, 'click Wave'], { cwd: folder });
    assert.equal(status, 2, stderr);
    assert.match(stderr, named);
  }
});
