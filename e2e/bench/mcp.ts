// Two tasks in the Django admin, through Footlight's MCP server and Playwright's: the bytes and the time of a call.
import { readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { type Django, startDjango } from '../causes/django';
import { makeFolder, startSite } from '../server/harness';
import { findChromium } from '../support/chromium';
import { runMain } from '../support/main';
import { PLAYWRIGHT_CLI } from '../support/playwright';
import { BINARY } from '../support/product';
import { median } from './compare';

/** What to do, to the element whose line matches, with which text. */
type Step = [action: 'click' | 'type' | 'select', line: RegExp, text?: string];

interface Task {
  name: string;
  steps: Step[];
  /** What a page of the admin must have afterwards. */
  end: [path: string, html: RegExp];
}

const TASKS: Task[] = [
  {
    name: 'Add a customer, find it, edit it',
    steps: [
      ['click', /link "Customers"/],
      ['click', /link "Add customer"/i],
      ['type', /textbox "Name:"/, 'Zadie Quill'],
      ['type', /textbox "Email address:"/, 'zadie@example.com'],
      ['click', /button "Save"/],
      ['type', /textbox "Search[^"]*"/, 'Zadie'],
      ['click', /button "Search"/],
      ['click', /link "Zadie Quill"/],
      ['type', /spinbutton "Credit limit:"/, '750'],
      ['click', /button "Save"/],
    ],
    end: ['/admin/shop/customer/?q=Zadie', /field-credit_limit">750</],
  },
  {
    name: 'Filter orders, ship them',
    steps: [
      ['click', /link "Orders"/],
      ['click', /link "Packed"/],
      ['click', /checkbox "Select all objects[^"]*"/],
      ['select', /combobox "Action:?"/, 'Mark as shipped'],
      ['click', /button "Go"/],
      ['click', /link "Shipped"/],
    ],
    end: ['/admin/shop/order/?status__exact=PACKED', /\b0 orders/],
  },
];

const REF = /\[(?:ref=)?(\w*e\d+)\]/;

interface Server {
  name: string;
  args(state: string): string[];
  call(step: Step, ref: string): [tool: string, input: Record<string, unknown>];
}

const SERVERS: Server[] = [
  {
    name: 'Footlight',
    args: state => [BINARY, 'mcp', '--storage-state', state],
    call: ([action, , text], ref) => [`browser_${action}`, { ref, [action === 'select' ? 'option' : 'text']: text }],
  },
  {
    name: 'Playwright',
    args: state => [
      ...[process.execPath, PLAYWRIGHT_CLI, 'mcp', '--headless', '--isolated', '--no-sandbox'],
      ...['--executable-path', findChromium(), '--storage-state', state],
    ],
    call: ([action, , text], target) =>
      action === 'select'
        ? ['browser_select_option', { target, values: [text] }]
        : [`browser_${action}`, { target, text }],
  },
];

/** For each call. `files` is the size of the snapshot that its answer links, if a later step needs that. */
interface Cost {
  answer: number;
  files: number;
  ms: number;
}

async function play(client: Client, server: Server, task: Task, django: Django, cwd: string): Promise<Cost[]> {
  const costs: Cost[] = [];
  let known: { line: string; read(): void }[] = [];
  async function use(name: string, input: Record<string, unknown>): Promise<void> {
    const started = performance.now();
    const result = (await client.callTool({ name, arguments: input })) as CallToolResult;
    const ms = performance.now() - started;
    const text = result.content.map(part => (part.type === 'text' ? part.text : '')).join('');
    if (result.isError) throw new Error(`${server.name}: ${text}`);
    const link = /\[Snapshot\]\((.*)\)/.exec(text)?.[1];
    const file = link ? await readFile(resolve(cwd, link), 'utf8') : '';
    const cost = { answer: Buffer.byteLength(text), files: 0, ms };
    costs.push(cost);
    const lines = (text + file).split('\n').filter(line => REF.test(line));
    // The newest line for an element counts.
    known = [...lines.map(line => ({ line, read: () => (cost.files = Buffer.byteLength(file)) })), ...known];
  }

  await django.reset([]);
  await use('browser_navigate', { url: `${django.origin}/admin/` });
  for (const step of task.steps) {
    const found = known.find(({ line }) => step[1].test(line));
    const ref = REF.exec(found?.line ?? '')?.[1];
    if (!found || !ref) throw new Error(`${server.name} has listed no ${step[1]}.`);
    found.read();
    await use(...server.call(step, ref));
  }
  const [path, html] = task.end;
  const page = await fetch(django.origin + path, { headers: { cookie: `sessionid=${django.cookie.value}` } });
  if (!html.test(await page.text())) throw new Error(`${server.name} has not done: ${task.name}.`);
  return costs;
}

async function main(): Promise<number> {
  const rounds = Number(parseArgs({ options: { rounds: { type: 'string', default: '3' } } }).values.rounds);
  const endings: (() => unknown)[] = [];
  const owner = { after: (end: () => unknown) => void endings.unshift(end) };
  try {
    const django = await startDjango((await startSite(owner, {})).origin);
    owner.after(django.stop);
    const cwd = await makeFolder(owner);
    const { name, value } = django.cookie;
    const cookie = { name, value, domain: new URL(django.origin).hostname, path: '/', expires: -1, sameSite: 'Lax' };
    await writeFile(join(cwd, 'state.json'), JSON.stringify({ cookies: [cookie], origins: [] }));
    const contenders = [];
    for (const server of SERVERS) {
      const [command = '', ...args] = server.args(join(cwd, 'state.json'));
      const [client, env] = [new Client({ name: 'bench', version: '1' }), process.env as Record<string, string>];
      await client.connect(new StdioClientTransport({ command, args, cwd, env, stderr: 'ignore' }));
      owner.after(() => client.close());
      contenders.push({ server, client });
    }
    console.log(
      '| Task | Server | Answer, bytes | With its snapshot, bytes | Time, ms |\n| --- | --- | --- | --- | --- |',
    );
    for (const task of TASKS) {
      const plays = contenders.map((): Cost[][] => []);
      // The first round starts the browsers, and is not counted.
      for (let round = 0; round <= rounds; round++) {
        for (const [at, { server, client }] of contenders.entries()) {
          plays[at]?.push(await play(client, server, task, django, cwd));
        }
      }
      for (const [at, { server }] of contenders.entries()) {
        const perCall = (of: (cost: Cost) => number) =>
          median(plays[at]?.slice(1).map(costs => costs.reduce((sum, cost) => sum + of(cost), 0) / costs.length) ?? []);
        const figures = [perCall(it => it.answer), perCall(it => it.answer + it.files), perCall(it => it.ms)];
        console.log(`| ${task.name} | ${server.name} | ${figures.map(Math.round).join(' | ')} |`);
      }
    }
  } finally {
    for (const end of endings) await end();
  }
  return 0;
}

await runMain(main);
