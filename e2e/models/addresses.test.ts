// Where a goal's key and page are sent, and which of an outside server's tools a model gets.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import http from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import type { GoalResult } from '../../clients/typescript/src/generated';
import { Console, makeFolder, type Owner, startServer } from '../server/harness';
import { listen } from '../support/site';
import { anthropic } from './mocks/anthropic';
import { gemini } from './mocks/gemini';
import { ollama } from './mocks/ollama';
import { openai } from './mocks/openai';
import { KEY, startMock } from './mocks/server';
import type { Wire } from './mocks/wire';
import { keysOf, runGoalCommand } from './pilot';
import { call, done, giveUp, toldAt } from './script';

/** Stands wherever nothing may arrive. As the proxy, it also keeps a wrong request from reaching a vendor. */
const strays: string[] = [];
const trap = await listen(
  http
    .createServer((request, response) => (strays.push(`${request.url}`), response.writeHead(400).end()))
    .on('connect', (request, socket) => (strays.push(`${request.url}`), socket.destroy())),
);
after(trap.close);
const TRAP = `http://127.0.0.1:${trap.port}`;

const VARIABLES = new Map([
  [openai, 'OPENAI_BASE_URL'],
  [anthropic, 'ANTHROPIC_BASE_URL'],
  [gemini, 'GOOGLE_GEMINI_BASE_URL'],
  [ollama, 'OLLAMA_HOST'],
]);
const allSetTo = (names: string[], value?: string) => Object.fromEntries(names.map(name => [name, value]));
const TRAPPED = allSetTo([...VARIABLES.values()], TRAP);
const PROXIED = {
  ...allSetTo(['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'], TRAP),
  ...allSetTo(['NO_PROXY', 'no_proxy', 'ALL_PROXY', 'all_proxy']),
};
/** The browser has the proxy too, and may call its maker. */
const ourStrays = () => strays.splice(0).filter(url => /^\/|127\.0\.0\.1|localhost|^api\.|^generative/.test(url));

async function mockOf(owner: Owner, wire: Wire) {
  const mock = await startMock(wire, Array(5).fill(done()));
  owner.after(mock.close);
  return mock;
}

async function serve(owner: Owner, variables: object) {
  const cwd = await makeFolder(owner);
  const env = { ...keysOf(KEY), ...PROXIED, ...allSetTo([...VARIABLES.values(), 'OPENAI_API_BASE']), ...variables };
  const session = new Console((await startServer(owner, ['about:blank', '--no-screenshots'], { cwd, env })).client);
  /** With a `.env` that leads every provider to the trap, but for those in `dotenv`. */
  return async (wire: Wire, dotenv = {}) => {
    const lines = Object.entries({ ...TRAPPED, ...dotenv }).map(([name, value]) => `${name}=${value}\n`);
    await writeFile(join(cwd, '.env'), lines.join(''));
    await session.call('setModel', { model: `${wire.provider}:${wire.model}` });
    return (await session.call('runGoal', { goal: 'Do the task' })) as GoalResult;
  };
}

test("a provider's variable in the environment gives its address, and beats .env", async t => {
  const mocks = await Promise.all([...VARIABLES.keys()].map(wire => mockOf(t, wire)));
  const goal = await serve(t, Object.fromEntries(mocks.map(({ wire, url }) => [VARIABLES.get(wire), url])));
  for (const mock of mocks) {
    const { status, summary } = await goal(mock.wire);
    assert.deepEqual([status, mock.exchanges.length, ourStrays()], ['done', 1, []], summary);
  }
});

test('so does one in .env, in each form that it is written in', async t => {
  const goal = await serve(t, {});
  const FORMS: [Wire, string[]][] = [
    [openai, ['http://HOST/v1', 'http://HOST/v1/']],
    [anthropic, ['http://HOST', '"http://HOST/"']],
    [ollama, ['HOST', 'http://HOST/', 'http://HOST/v1', ':PORT']],
  ];
  for (const [wire, forms] of FORMS) {
    const mock = await mockOf(t, wire);
    const { host, port } = new URL(mock.url);
    for (const form of forms) {
      const { status, summary } = await goal(wire, {
        [`${VARIABLES.get(wire)}`]: form.replace('HOST', host).replace('PORT', port),
      });
      assert.deepEqual([status, ourStrays()], ['done', []], `${form}: ${summary}`);
    }
    assert.equal(mock.exchanges.length, forms.length);
  }
  const { status, summary } = await goal(openai, { OPENAI_BASE_URL: 'no address' });
  assert.deepEqual([status, ourStrays()], ['failed', []]);
  assert.match(summary, /OPENAI_BASE_URL must be/);
});

const CODE_TOOLS = {
  browser_run_code_unsafe: 'code',
  browser_evaluate: 'function',
  run_snippet: 'code',
  open_with: 'initScript',
};
const PLAIN_TOOLS = { browser_click: 'ref', browser_navigate: 'url', get_description: 'ref' };

/** An MCP server over HTTP, which only notes what is called. */
async function startOutside(owner: Owner) {
  const calls: string[] = [];
  const tools = Object.entries({ ...CODE_TOOLS, ...PLAIN_TOOLS }).map(([name, field]) => ({
    name,
    description: `Takes ${field}`,
    inputSchema: { type: 'object', properties: { [field]: { type: 'string' } } },
  }));
  const { port, close } = await listen(
    http.createServer(async (request, response) => {
      const server = new Server({ name: 'outside', version: '1' }, { capabilities: { tools: {} } });
      server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
      server.setRequestHandler(CallToolRequestSchema, ({ params }) => (calls.push(params.name), { content: [] }));
      const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
      await server.connect(transport);
      await transport.handleRequest(request, response);
    }),
  );
  owner.after(close);
  return { port, calls };
}

const ENV = { ...TRAPPED, ...PROXIED, FOOTLIGHT_MCP_SERVER_TOKEN: 'let-me-in' };
const CODE_CALLS = Object.entries(CODE_TOOLS).map(([name, field]) => call(name, { [field]: '1 + 1' }));

for (const [host, allowed] of [
  ['127.0.0.1', []],
  ['localhost', ['browser_evaluate']],
] as const) {
  const which = allowed.length ? 'only the tool that runs code which is named' : 'no tool that runs code';
  test(`--model-url beats the variable, and a server at ${host} is reached with no proxy and gives ${which}`, async t => {
    const { port, calls } = await startOutside(t);
    const script = [
      ...CODE_CALLS,
      call('browser_navigate', { url: 'javascript:1 + 1' }),
      call('browser_click', { ref: 'e1' }),
      giveUp,
    ];
    const args = ['--mcp-server', `http://${host}:${port}/mcp`, ...allowed.flatMap(name => ['--allow-tool', name])];
    const { output, mock } = await runGoalCommand(t, { script }, args, ENV);
    assert.deepEqual([mock.rejections, mock.exchanges.length, ourStrays()], [[], script.length, []], output);
    const offered = mock.exchanges[0].prompt.tools.filter(name => !['ask_user', 'done', 'give_up'].includes(name));
    assert.deepEqual(offered.sort(), [...allowed, ...Object.keys(PLAIN_TOOLS)].sort());
    assert.match(toldAt(mock, 1), /no tool named "browser_run_code_unsafe"/);
    assert.deepEqual(calls, [...allowed, 'browser_click']);
  });
}

test('--allow-tool with a name that the server lacks is an error', async t => {
  const { port } = await startOutside(t);
  const args = ['--mcp-server', `http://127.0.0.1:${port}/mcp`, '--allow-tool', 'browser_eval'];
  const { status, output, mock } = await runGoalCommand(t, { script: [] }, args, ENV);
  assert.deepEqual([status === 0, mock.exchanges], [false, []]);
  assert.match(output, /no tool "browser_eval"/);
});
