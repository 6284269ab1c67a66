// Runs every fenced block of the manual by its kind. One of no known kind fails, unless exceptions.ts has it.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test, type TestContext } from 'node:test';
import { parse as parseYaml } from 'yaml';
import { refusal, runCommand } from '../server/harness';
import { runToEnd } from '../support/process';
import { pythonWith } from '../support/python';
import { commandsIn, runLine, runMcpServer, runScript } from './command-lines';
import { BLOCKS_NOT_RUN, COMMANDS_NOT_RUN } from './exceptions';
import { runExchange } from './exchanges';
import { type Block, blocksOf, PAGES, proseOf, ROOT } from './pages';
import { Stage } from './stage';

const stage = await Stage.open({ after });
const blocks = PAGES.flatMap(blocksOf);

interface Kind {
  name: string;
  language: RegExp;
  has?: RegExp;
  run(t: TestContext, block: Block): Promise<unknown>;
}

const runAmong = async (t: TestContext, files: Record<string, string>, line: string, stdin?: string) =>
  runLine(t, stage, await stage.project(t, files), line, stdin);

async function runClient(program: string, args: string[], env?: Record<string, string>) {
  await stage.session();
  const { status, stderr } = await runToEnd(program, args, { cwd: ROOT, env });
  assert.deepEqual([status, stderr], [0, '']);
}

/** A block is of the first kind that fits. */
const KINDS: Kind[] = [
  { name: 'command lines', language: /^sh$/, run: (t, { text }) => runScript(t, stage, text) },
  { name: 'an exchange', language: /^json$/, has: /^\{"id"/, run: (t, { text }) => runExchange(t, stage, text) },
  {
    name: "an MCP host's config",
    language: /^json$/,
    has: /"(mcpServers|servers)"/,
    async run(t, { text }) {
      const { mcpServers, servers = mcpServers } = JSON.parse(text);
      const line = [servers.footlight.command, ...servers.footlight.args].join(' ');
      await runMcpServer(t, stage, await stage.project(t), line.replace(/\/path\/to\/app|\$\{workspaceFolder\}/, '.'));
    },
  },
  {
    name: 'a footlight.toml',
    language: /^toml$/,
    run: (t, { text }) => runAmong(t, { 'footlight.toml': stage.confined(text) }, 'footlight doctor'),
  },
  {
    name: 'a Markdown test',
    language: /^markdown$/,
    run: (t, { text }) => runAmong(t, { 'example.md': stage.confined(text) }, 'footlight run example.md'),
  },
  {
    name: 'a spec, which can also be pasted',
    language: /^(ts|js)$/,
    has: /^test\(/m,
    async run(t, { text }) {
      await runAmong(t, { 'example.spec.ts': stage.confined(text) }, 'footlight run example.spec.ts');
      await (await stage.session()).run(stage.confined(text));
    },
  },
  {
    name: 'a plugin, with the commands that are named after it',
    language: /^(ts|js)$/,
    has: /^export default/m,
    run(t, { text, mentions }) {
      const files = { 'example.ts': stage.confined(text), 'footlight.toml': 'plugins = "example.ts"' };
      const lines = mentions.filter(code => code.startsWith('/'));
      return runAmong(t, files, lines.length ? 'footlight shell' : 'footlight doctor', lines.join('\n'));
    },
  },
  {
    name: 'a program of the TypeScript client',
    language: /^(ts|js)$/,
    has: /from 'footlight-client'/,
    async run(t, { text }) {
      const code = stage.confined(text).replace('footlight-client', join(ROOT, 'clients/typescript/src/index.ts'));
      const file = join(await stage.project(t, { 'example.mts': code }), 'example.mts');
      await runClient(process.execPath, ['--import', 'tsx', file]);
    },
  },
  {
    name: 'a program of the Python client',
    language: /^python$/,
    has: /footlight_client/,
    async run(t, { text }) {
      const file = join(await stage.project(t, { 'example.py': stage.confined(text) }), 'example.py');
      await runClient(await pythonWith(['websockets==17.4']), ['-B', file], { PYTHONPATH: 'clients/python/src' });
    },
  },
  {
    name: 'markup, with the selectors that are named after it',
    language: /^html$/,
    async run(_, { text, mentions }) {
      const session = await stage.session();
      await session.run(`await page.setContent(${JSON.stringify(stage.confined(text))})`);
      assert.notEqual(mentions.length, 0);
      for (const selector of mentions) await session.call('waitForElement', { selector });
    },
  },
  {
    name: 'a snippet',
    language: /^(ts|js)$/,
    run: async (_, { page, text }) => (await stage.session(page)).run(stage.confined(text)),
  },
  {
    name: 'a line in another language',
    language: /^(python|java|csharp)$/,
    async run(_, { page, text }) {
      const session = await stage.session(page);
      const { javascript } = await session.call('execute', { code: stage.confined(text) });
      assert.ok(proseOf(page).includes(`\`${javascript.trim()}\``), `The page does not give ${javascript}`);
    },
  },
  {
    name: 'lines of the shell',
    language: /^text$/,
    has: /^› /,
    run: (t, { text }) => runAmong(t, {}, 'footlight shell', stage.confined(text).replace(/^› /gm, '')),
  },
  {
    name: "a translation's error",
    language: /^text$/,
    has: /cannot be translated/,
    async run(_, { text }) {
      const code = 'page.get_by_label("").fill(random.choice(names))';
      const { message } = await refusal((await stage.session()).run(code), 'SYNTAX_ERROR');
      assert.equal(message.split('\n')[0], text.trim());
    },
  },
  {
    name: "a Markdown test's error",
    language: /^text$/,
    has: /^tests\/login\.md:12/,
    async run(t, { text }) {
      const cwd = await stage.project(t, { 'tests/login.md': `${'\n'.repeat(10)}1. Open it\n   \`\`\`js\n` });
      const { stderr } = await runCommand(['run', 'tests/login.md'], { cwd });
      assert.ok(stderr.includes(text), stderr);
    },
  },
  {
    name: 'a CI workflow',
    language: /^yaml$/,
    async run(t, { text }) {
      // Its tests pass, so a step that follows a failure is left out.
      const steps = Object.values(parseYaml(text).jobs).flatMap(({ steps }) => steps);
      const all = steps.filter(step => !step.if?.includes('failure()')).flatMap(step => step.run ?? []);
      // The stage's project has its packages already.
      const lines = all.filter(line => line !== 'npm ci');
      assert.notEqual(lines.length, 0);
      await runScript(t, stage, lines.join('\n').replaceAll('${{ matrix.shard }}', '1'));
    },
  },
];

const isListed = ({ page, text }: Block, listed: (typeof BLOCKS_NOT_RUN)[number]) =>
  listed.page === page && text.includes(listed.has);

for (const block of blocks.filter(block => !BLOCKS_NOT_RUN.some(listed => isListed(block, listed)))) {
  const kind = KINDS.find(({ language, has = /^/ }) => language.test(block.language) && has.test(block.text));
  test(`${block.page}:${block.line} is ${kind?.name ?? 'of a known kind'}`, async t => {
    assert.ok(kind, 'Teach this test to run it, or list it in exceptions.ts.');
    await kind.run(t, block);
  });
}

test('each exception is still needed', () => {
  const lines = blocks.flatMap(({ language, text }) => (language === 'sh' ? commandsIn(text) : []));
  const unused = [
    ...COMMANDS_NOT_RUN.filter(({ like }) => !lines.some(line => like.test(line))),
    ...BLOCKS_NOT_RUN.filter(listed => !blocks.some(block => isListed(block, listed))),
  ];
  assert.deepEqual(unused, []);
});
