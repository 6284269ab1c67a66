// Footlight sends nothing of its own, and its event log holds no text.
import assert from 'node:assert/strict';
import { chmod, readFile } from 'node:fs/promises';
import http from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { findChromium } from '../support/chromium';
import { listen } from '../support/site';
import { Console, makeFolder, type Owner, refusal, runCommand, startServer, startSite } from './harness';

const FORM = '<title>Home</title><label>Name <input></label><label>Password <input type=password></label>';

/** Notes each address that it is asked for, and passes nothing on: it answers every page itself. */
async function startProxy(owner: Owner) {
  const asked: string[] = [];
  const server = http.createServer((request, response) => {
    asked.push(String(request.url));
    response.setHeader('content-type', 'text/html').end(FORM);
  });
  server.on('connect', (request, socket) => {
    asked.push(String(request.url));
    socket.on('error', () => undefined).end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  const { port, close } = await listen(server);
  owner.after(close);
  return { asked, url: `http://127.0.0.1:${port}` };
}

test('neither Footlight nor its browser asks for anything but the pages that it is sent to', async t => {
  const [proxy, site] = [await startProxy(t), await startSite(t, {})];
  const cwd = await makeFolder(t, {
    'browser.sh': `#!/bin/sh\nexec '${findChromium()}' "$@" --proxy-server=${proxy.url} '--proxy-bypass-list=<-loopback>'\n`,
    'tests/a.md': `1. Open it\n   \`\`\`js\n   await page.goto('${site.origin}/run');\n   \`\`\`\n`,
  });
  await chmod(join(cwd, 'browser.sh'), 0o755);
  const names = ['http_proxy', 'https_proxy', 'all_proxy'].flatMap(name => [name, name.toUpperCase()]);
  const env = {
    ...Object.fromEntries(names.map(name => [name, proxy.url])),
    no_proxy: '',
    NO_PROXY: '',
    FOOTLIGHT_BROWSER: join(cwd, 'browser.sh'),
  };
  const { server, client } = await startServer(t, [`${site.origin}/start`], { cwd, env });
  const session = new Console(client);
  await session.call('runGoal', { goal: 'type Ada into Name, type damson into Password, press Enter' });
  await refusal(session.run(`getByRole('button').click()`, 100), 'TIMEOUT');
  await session.call('saveGoalAsTest');
  await session.call('exportTest', { to: 'ts' });
  assert.equal((await runCommand(['run', 'tests'], { cwd, env })).status, 0);
  await server.stop();

  for (const path of ['/start', '/run']) assert.ok(proxy.asked.includes(site.origin + path), path);
  const isOurs = (address: string) => address.startsWith(`${site.origin}/`);
  assert.deepEqual([...new Set(proxy.asked.filter(address => !isOurs(address)))], []);
});

test('--event-log adds a line for each execution, with its outcome and none of its text', async t => {
  const site = await startSite(t, { '/': FORM });
  const file = join(await makeFolder(t, { 'events.jsonl': '{"earlier":true}\n' }), 'events.jsonl');
  const { server, client } = await startServer(t, [site.origin, '--event-log', file]);
  const session = new Console(client);
  await session.run(`await getByLabel('Password').fill('damson'); getByLabel('Password').inputValue()`);
  await refusal(session.run(`throw new Error('quince')`), 'SCRIPT_ERROR');
  await session.call('enterText', { selector: 'label=Name', text: 'medlar' });
  await server.stop();

  const text = await readFile(file, 'utf8');
  assert.doesNotMatch(text, /damson|quince|medlar|Password|127\.0\.0\.1/);
  const [earlier, ...events] = text
    .trim()
    .split('\n')
    .map(line => JSON.parse(line));
  assert.deepEqual(earlier, { earlier: true });
  assert.deepEqual(
    events.slice(-3).map(({ operation, outcome, error }) => [operation, outcome, error]),
    [
      ['execute_code', 'ok', undefined],
      ['execute_code', 'error', 'SCRIPT_ERROR'],
      ['agent', 'ok', undefined],
    ],
  );
  for (const event of events) assert.ok(Date.parse(event.timestamp) && event.duration_ms >= 0, JSON.stringify(event));
});
