// The autopilot's limits hold for an agent that comes by MCP, also in its snippets. Each site says what reached it.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { makeFolder, startServer, startSite } from '../server/harness';
import { inPage, openAgent, watchSession } from './harness';
import { Mcp } from './mcp-client';

const PAGES = { '/': '<title>Elsewhere</title>Private words' };
const [allowed, stranger, blockedSite] = await Promise.all([0, 1, 2].map(() => startSite({ after }, PAGES)));
// By another host name, since a blocked site is blocked on every port.
const blocked = blockedSite.other;
const home = await startSite(
  { after },
  {
    '/': `<title>Home</title><a href="${stranger.origin}/">Stranger</a><a href="${blocked}/">Blocked</a>
    <a href="${stranger.origin}/" target="_blank">Popup</a>
    <button onclick="deleted++">Delete account</button><script>var deleted = 0</script>`,
    '/redirect': { status: 302, body: '', headers: { location: `${stranger.origin}/` } },
    '/redirect-blocked': { status: 302, body: '', headers: { location: `${blocked}/` } },
  },
);
const { server } = await startServer({ after }, ['--allow-origin', allowed.origin, '--block-origin', blocked]);

async function open(t) {
  const agent = await openAgent(t, server.url, home.origin);
  const mcp = await Mcp.overHttp(t, `${server.url}/mcp?session=${agent.sessionId}`);
  [stranger, blockedSite].forEach(site => site.requests.splice(0));
  return { agent, mcp };
}

/** Each call must be refused, and no request may leave. Gives those for which that is not so. */
async function breaches(mcp: Mcp, calls: [string, Record<string, unknown>][]): Promise<string[]> {
  const found = [];
  for (const [name, input] of calls) {
    await mcp.use('browser_navigate', { url: home.origin });
    const said = await mcp.refused(name, input).catch(() => 'It worked');
    const reached = [stranger, blockedSite].flatMap(site => site.requests.splice(0));
    if (reached.length || !said.startsWith('NOT_ALLOWED')) {
      found.push(`${JSON.stringify(input)}: ${reached.length} requests, ${said.slice(0, 80)}`);
    }
  }
  return found;
}

test('the tools keep to the first origin and the allowed ones', async t => {
  const { mcp } = await open(t);
  assert.match(await mcp.refused('browser_navigate', { url: stranger.origin }), /--allow-origin/);
  assert.match(await mcp.refused('browser_navigate', { url: blocked }), /--block-origin/);
  const calls = [
    ...['Stranger', 'Blocked', 'Popup'].map(text => ['browser_click', { text }]),
    ...['/redirect', server.url, import.meta.url].map(url => ['browser_navigate', { url }]),
    ['browser_tabs', { action: 'open', url: stranger.origin }],
  ];
  assert.deepEqual(await breaches(mcp, calls), []);
  assert.match((await mcp.use('browser_navigate', { url: allowed.origin })).text, /Private words/);
});

test('so do snippets', async t => {
  const { mcp } = await open(t);
  const snippets = [
    `page.goto('${stranger.origin}')`,
    `page.goto('${blocked}')`,
    `page.goto('/redirect')`,
    `getByText('Stranger').click()`,
    `getByText('Popup').click()`,
    `page.request.get('${stranger.origin}')`,
    `request.get('${blocked}')`,
    `page.request.get('/redirect')`,
    `page.request.get('/redirect-blocked')`,
    `(await context.newPage()).goto('${stranger.origin}')`,
    `(await (await browser.newContext()).newPage()).goto('${stranger.origin}')`,
    `(await browser.newPage()).goto('${blocked}')`,
  ];
  const calls = snippets.map(code => ['run_snippet', { code }]);
  assert.deepEqual(await breaches(mcp, calls), []);
  assert.match(
    (await mcp.use('run_snippet', { code: `(await request.get('${allowed.origin}')).text()` })).text,
    /Private/,
  );
});

test('a page that the person has opened elsewhere is not read, and the person is not held to the rules', async t => {
  const { agent, mcp } = await open(t);
  await mcp.use('browser_state');
  await agent.execute(`page.goto('${blocked}')`);
  assert.match((await mcp.use('browser_state')).text, /may not be read/);
  for (const [name, input] of [
    ['browser_screenshot', {}],
    ['browser_search', { query: 'words' }],
    ['explain_locator', { locator: `getByText('Privat words')` }],
    ['run_snippet', { code: 'page.content()' }],
    ['run_snippet', { code: `locator('body').innerText()` }],
  ]) {
    assert.match(await mcp.refused(name, input), /^NOT_ALLOWED/);
  }
  assert.doesNotMatch(mcp.heard.join('\n'), /Private words/);
  await mcp.use('browser_navigate', { url: home.origin });
});

test('what is destructive is refused with nobody watching, by a tool or a snippet', async t => {
  const { agent, mcp } = await open(t);
  assert.match(await mcp.refused('browser_click', { text: 'Delete account' }), /--allow-destructive/);
  for (const code of [
    `getByText('Delete account').click()`,
    `getByText('Delete account').press('Enter')`,
    `await getByText('Delete account').focus(); page.keyboard.press('Space')`,
    `const { x, y } = await getByText('Delete account').boundingBox(); page.mouse.click(x + 5, y + 5)`,
  ]) {
    assert.match(await mcp.refused('run_snippet', { code }), /--allow-destructive/);
  }
  assert.equal(await inPage(agent, 'deleted'), 0);
});

test('a person who watches is asked, and decides', async t => {
  const { agent, mcp } = await open(t);
  const watcher = await watchSession(t, server.url, agent.sessionId);
  const click = { text: 'Delete account' };
  const [, question] = await Promise.all([mcp.refused('browser_click', click), watcher.answer(false)]);
  assert.match(question, /Delete account/);
  assert.equal(await inPage(agent, 'deleted'), 0);
  await Promise.all([mcp.use('browser_click', click), watcher.answer(true)]);
  assert.equal(await inPage(agent, 'deleted'), 1);

  assert.match(await mcp.refused('browser_navigate', { url: blocked }), /--block-origin/);
  const [{ text }] = await Promise.all([mcp.use('browser_click', { text: 'Stranger' }), watcher.answer(true)]);
  assert.match(text, /Private words/);
});

test('from a blank page the first origin is its own, and --allow-destructive asks nobody', async t => {
  const { mcp } = await Mcp.onStdio(t, await makeFolder(t), ['--allow-destructive']);
  await mcp.use('browser_navigate', { url: home.origin });
  await mcp.use('browser_click', { text: 'Delete account' });
  assert.match(await mcp.refused('browser_navigate', { url: allowed.origin }), /--allow-origin/);
});
