// MCP's tools and transports, with the official TypeScript client.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { linkPlaywright } from '../run/project';
import { countTokens } from 'gpt-tokenizer';
import { connect } from '../../clients/typescript/src';
import { makeFolder, runCommand, startSite } from '../server/harness';
import { eventually, withDeadline } from '../support/deadline';
import { listProcesses, processTree, supervise } from '../support/process';
import { BINARY, launch } from '../support/product';
import { watchSession } from './harness';
import { Mcp } from './mcp-client';

const PASSWORD = 'hunter-2 & co';
const site = await startSite(
  { after },
  {
    '/': `<title>Join</title><label>Name <input id="who"></label><label>Password <input id="pass" type="password"></label>
    <select id="size" aria-label="Size"><option>Small<option>Large</select><label><input id="wrap" type="checkbox"> Wrap</label>
    <p onmouseenter="note('hovered')">Tip</p><button onclick="note(prompt('Code?'))">Ask</button>
    <button onclick="note([who.value, pass.value.length, size.value, wrap.checked])">Join</button>
    <button onclick="note(pass.value)">Show</button>
    <p role="status" id="out"></p><input type="file" aria-label="Photo"><span>Drag me</span><a href="/next">Next</a><p style="margin-top: 3000px">Small print</p>
    <script>const note = text => out.append(text + ';'); onkeydown = event => event.key == 'F2' && note('F2')</script>`,
    '/next': '<title>Next</title><h1>Second page</h1>',
  },
);

test('every tool works on stdio, gives its Playwright and is logged, and the saved test passes', async t => {
  const cwd = await makeFolder(t, { 'me.txt': 'Me' });
  const { mcp, consoleUrl } = await Mcp.onStdio(t, cwd, [site.origin]);
  const watcher = await watchSession(t, consoleUrl);
  const gives = async (name, input, code) => {
    const answer = await mcp.use(name, input);
    assert.match(answer.code ?? `no code in: ${answer.text}`, code);
    await watcher.logged(entry => entry.operation === 'mcp' && code.test(entry.code));
    return answer;
  };

  const { text } = await gives('browser_state', {}, /ariaSnapshot/);
  const ref = /textbox "Name" \[(e\d+)\]/.exec(text)[1];
  await gives('browser_type', { ref, text: `O'Neil` }, /getByRole\('textbox', \{ name: 'Name' \}\)\.fill\(/);
  await gives('browser_type', { label: 'Password', text: PASSWORD }, /fill\(process\.env\.PASSWORD\)/);
  await gives('browser_select', { label: 'Size', option: 'Large' }, /selectOption\(.*Large/);
  await gives('browser_check', { label: 'Wrap' }, /\.check\(\)/);
  await gives('browser_fill_form', { fields: [{ label: 'Wrap', value: true }] }, /\.check\(\)/);
  await gives('browser_upload', { label: 'Photo', paths: ['me.txt'] }, /setInputFiles\('me\.txt'\)/);
  await gives('browser_drag', { text: 'Drag me', to: { x: 600, y: 400 } }, /mouse\.down/);
  await gives('browser_select_text', { text: 'Drag me' }, /selectText/);
  await gives('browser_resize', { width: 1000, height: 700 }, /setViewportSize/);
  await gives('browser_console', {}, /consoleMessages/);
  await gives('browser_network', {}, /requests/);
  await gives('browser_hover', { text: 'Tip' }, /\.hover\(\)/);
  await gives('browser_press', { key: 'F2' }, /press\('F2'\)/);
  assert.match((await gives('browser_click', { text: 'Ask' }, /'Ask' \}\)\.click/)).text, /Code\?/);
  assert.match((await mcp.use('browser_dialog', { accept: true, text: '42' })).code, /accept\('42'\)/);
  const received = `hovered;F2;42;O'Neil,${PASSWORD.length},Large,true;`;
  const joined = await gives(
    'run_snippet',
    { code: `getByRole('button', { name: 'Join' }).click()` },
    /'Join' \}\)\.click/,
  );
  assert.ok(joined.text.includes(received), joined.text);
  await gives('browser_assert', { role: 'status', that: 'text', expected: received }, /toContainText/);
  assert.match(
    (await gives('browser_search', { query: 'small print' }, /getByText\('small print'\)/)).text,
    /Small print/,
  );
  await gives('browser_scroll', { direction: 'down' }, /wheel/);
  const { image } = await gives('browser_screenshot', {}, /screenshot/);
  assert.equal(image.toString('hex', 0, 3), 'ffd8ff');
  const explained = await gives('explain_locator', { locator: `getByRole('button', { name: 'Jion' })` }, /Jion/);
  assert.match(explained.text, /0 matches[^]*'Join'/);
  await gives('browser_navigate', { url: '/next' }, /goto\('\/next'\)/);
  await gives('browser_wait_for', { text: 'Second page' }, /Second page/);
  await gives('browser_back', {}, /goBack/);
  assert.match(
    (await gives('browser_tabs', { action: 'open', url: '/next' }, /page2\.goto/)).code,
    /page2 = .*newPage/,
  );
  await gives('browser_assert', { that: 'title', expected: 'Next' }, /toHaveTitle/);
  await gives('browser_tabs', { action: 'switch', index: 1 }, /bringToFront/);
  const read = await mcp.use('run_snippet', {
    code: `console.log('Counting'); const n = context.pages().length; n * 21`,
  });
  assert.match(read.text, /Counting\n42$/);

  assert.match((await mcp.use('save_test', { name: 'Join us' })).text, /tests\/join-us\.md.*PASSWORD/);
  const saved = await readFile(join(cwd, 'tests/join-us.md'), 'utf8');
  assert.doesNotMatch(saved, /hunter|Jion|Counting/);
  const run = await runCommand(['run', 'tests/join-us.md'], { cwd, env: { PASSWORD } });
  assert.equal(run.status, 0, run.stdout + saved);

  await watcher.call('saveTrace', { path: 'session.zip' });
  assert.match((await mcp.use('explain_trace', { path: 'session.zip' })).text, /No test .* has failed/);
  await gives('browser_close', {}, /close\(\)/);
  const { tools } = await mcp.client.listTools();
  assert.deepEqual([...mcp.used].sort(), tools.map(({ name }) => name).sort());
  const tokens = countTokens(JSON.stringify(tools));
  t.diagnostic(`${tools.length} tools in ${tokens} tokens`);
  assert.ok(tokens < 3000);
});

const TOKEN = 'let-me-in';
const bearer = { authorization: `Bearer ${TOKEN}` };
const project = await makeFolder({ after }, { 'tests/taken.md': 'Mine' });
const server = await launch(BINARY, [site.origin, '--token', TOKEN], { cwd: project, allowEvaluate: false });
after(server.stop);

/** A session of its own, by MCP and by the agent methods. */
async function openBoth(t) {
  const agent = await connect(server.url, { token: TOKEN, session: 'fresh', baseUrl: site.origin });
  t.after(() => agent.close());
  const mcp = await Mcp.overHttp(t, `${server.url}/mcp?session=${agent.sessionId}`, bearer);
  await mcp.use('browser_navigate', { url: '/' });
  return { agent, mcp };
}

test("/mcp has the console's Origin, Host and token rules", async t => {
  const statusWith = headers =>
    new Promise((resolve, reject) => {
      const usual = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
      const request = http.request(`${server.url}/mcp`, { method: 'POST', headers: { ...usual, ...headers } });
      request.on('response', response => resolve(response.resume().statusCode)).on('error', reject);
      request.end(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' }));
    });
  const cases = [
    [bearer, 200],
    [{ ...bearer, origin: server.url }, 200],
    [{}, 401],
    [{ authorization: 'Bearer guess' }, 401],
    [{ ...bearer, origin: site.origin }, 403],
    [{ ...bearer, origin: 'null' }, 403],
    [{ ...bearer, host: `elsewhere.test:${new URL(server.url).port}` }, 403],
  ];
  for (const [headers, status] of cases) assert.equal(await statusWith(headers), status, JSON.stringify(headers));
  await assert.rejects(Mcp.overHttp(t, `${server.url}/mcp`));
});

test('/mcp drives the default session, or that of ?session=, and shares its ids with the agent methods', async t => {
  const { agent, mcp } = await openBoth(t);
  const [usual, person] = [
    await Mcp.overHttp(t, `${server.url}/mcp`, bearer),
    await connect(server.url, { token: TOKEN }),
  ];
  t.after(() => person.close());
  const [{ id }] = await agent.getByRole('textbox', { name: 'Name' }).all();
  await mcp.use('browser_type', { ref: id, text: 'Own' });
  await usual.use('browser_type', { label: 'Name', text: 'Shared' });
  const names = [agent, person].map(client => client.getByRole('textbox', { name: 'Name' }).text());
  assert.deepEqual(await Promise.all(names), ['Own', 'Shared']);
  assert.match(
    await (await Mcp.overHttp(t, `${server.url}/mcp?session=gone`, bearer)).refused('browser_state'),
    /gone/,
  );
});

test('a call that fails says why, and is no step of the test', async t => {
  const { mcp } = await openBoth(t);
  assert.match(await mcp.refused('browser_click', { ref: 'e9999' }), /^ELEMENT_NOT_FOUND/);
  assert.match(await mcp.refused('browser_click', { role: 'button' }), /^STRICT_MODE_VIOLATION/);
  assert.match(await mcp.refused('browser_click', { element: 'Join' }), /"element".*ref/);
  assert.match(await mcp.refused('browser_type', { label: 'Name' }), /text/);
  assert.match(await mcp.refused('run_snippet', { code: 'page.(' }), /^SYNTAX_ERROR/);
  assert.match(await mcp.refused('run_snippet', { code: 'page.evaluate("1")' }), /^NOT_ALLOWED.*--allow-evaluate/);
  const code = `getByRole('button', { name: 'Jion' }).click({ timeout: 200 })`;
  assert.match(await mcp.refused('run_snippet', { code }), /^TIMEOUT[^]*'Join'/);
  await assert.rejects(mcp.client.callTool({ name: 'done', arguments: {} }), /no tool/);
  assert.equal((await mcp.use('save_test', { name: 'Only the start' })).code, "await page.goto('/');");
});

test('save_test writes a spec, and keeps to new test files in the project', async t => {
  const { mcp } = await openBoth(t);
  const outside = await makeFolder(t);
  await mcp.use('run_snippet', { code: `const field = getByLabel('Name')` });
  await mcp.use('run_snippet', { code: `await field.fill('Ann')` });
  await mcp.use('browser_assert', { label: 'Name', that: 'value', expected: 'Ann' });
  assert.match(await mcp.refused('save_test', { name: 'Taken' }), /exists/);
  assert.match(await mcp.refused('save_test', { name: 'A', path: join(outside, 'a.md') }), /^NOT_ALLOWED/);
  assert.match(await mcp.refused('save_test', { name: 'A', path: 'footlight.toml' }), /must end in/);
  assert.equal(await readFile(join(project, 'tests/taken.md'), 'utf8'), 'Mine');
  await mcp.use('save_test', { name: 'Name', path: 'tests/name.spec.ts' });
  await linkPlaywright(project);
  const run = await runCommand(['run', 'tests/name.spec.ts'], { cwd: project });
  assert.equal(run.status, 0, run.stdout);
});

test('a secret reaches the agent only as its name', async t => {
  const { agent, mcp } = await openBoth(t);
  await agent.enterText('label="Password"', PASSWORD);
  assert.match((await mcp.use('browser_click', { text: 'Show' })).text, /\$\{PASSWORD\}/);
  assert.match((await mcp.use('run_snippet', { code: `getByLabel('Password').inputValue()` })).text, /\$\{PASSWORD\}/);
  await mcp.use('run_snippet', { code: `console.log(process.env.PASSWORD); ({ word: process.env.PASSWORD })` });
  await mcp.refused('run_snippet', { code: `expect(await getByRole('status').innerText()).toBe('')` });
  await mcp.use('browser_search', { query: 'hunt' });
  await mcp.use('explain_locator', { locator: `getByText('hunter-3 & co;')` });
  assert.equal((await mcp.use('browser_screenshot')).image, undefined);
  await mcp.use('browser_type', { label: 'Name', text: '${PASSWORD}' });
  assert.equal((await agent.execute(`getByLabel('Name').inputValue()`)).value, PASSWORD);
  await mcp.use('run_snippet', { code: `getByLabel('Password').fill('second-word')` });
  assert.doesNotMatch(mcp.heard.join('\n'), /hunter-2|second-word/);
});

test('a call that the host gives up on is stopped, and the next one works', async t => {
  const { mcp, consoleUrl } = await Mcp.onStdio(t, await makeFolder(t), [site.origin]);
  const [watcher, abort] = [await watchSession(t, consoleUrl), new AbortController()];
  const call = { name: 'run_snippet', arguments: { code: `getByText('Never').click({ timeout: 0 })` } };
  const givenUp = assert.rejects(mcp.client.callTool(call, undefined, { signal: abort.signal }));
  await watcher.logged(({ code }) => code.includes('Never'));
  abort.abort();
  await givenUp;
  await watcher.logged(({ error }) => error?.code === 'CANCELLED');
  await mcp.use('browser_click', { text: 'Join' });
});

test('stdout has only the protocol, the browser starts when needed, and all ends when stdin closes', async t => {
  const env = { ...process.env, FOOTLIGHT_LOG: 'debug' };
  const folder = await makeFolder(t, { 'footlight.toml': `url = "${site.origin}"` });
  const child = spawn(BINARY, ['mcp', '--project', folder], { cwd: await makeFolder(t), env, detached: true });
  const command = supervise(child);
  t.after(command.stop);
  const send = message => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const clientInfo = { name: 'test', version: '1' };
  send({ id: 1, method: 'initialize', params: { protocolVersion: '2024-11-05', capabilities: {}, clientInfo } });
  await command.waitForOutput('stdout', /"id":1/);
  send({ method: 'notifications/initialized' });
  assert.equal(processTree(child.pid).length, 1);
  send({ id: 2, method: 'tools/call', params: { name: 'browser_state' } });
  await command.waitForOutput('stdout', /"id":2.*Join/);
  send({ id: 3, method: 'tools/call', params: { name: 'run_snippet', arguments: { code: 'new Promise(() => {})' } } });
  const started = processTree(child.pid).filter(({ parent }) => parent === child.pid);
  assert.ok(started.length);
  child.stdin.end();
  assert.equal(await withDeadline(command.exited, 60_000, 'exit'), 0);
  const lines = command.output.stdout.trim().split('\n');
  assert.ok(lines.every(line => JSON.parse(line).jsonrpc === '2.0'));
  await eventually(
    'end of its processes',
    () => !listProcesses().some(({ pid }) => started.some(it => it.pid === pid)),
  );
});
