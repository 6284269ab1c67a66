// Plugins: the example, each part of the API, and plugins that fail.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, test } from 'node:test';
import { connect } from '../../clients/typescript/src';
import { makeFolder, type Owner, runCommand, startServer, startSite } from '../server/harness';
import { failure, watchSession } from './harness';

const EXAMPLE = await readFile(new URL('../../examples/plugins/review.ts', import.meta.url), 'utf8');
const site = await startSite(
  { after },
  {
    '/': `<title>Home</title><nav><a href="/fine">Fine</a><a href="/fine#again">Again</a></nav><a href="/lost">Lost</a>
    <a href="{{other}}/foreign">Foreign</a><a href="mailto:a@example.com">Mail</a>
    <button onclick="throw new Error('Boom')">Go</button><button id="icon"></button><input>
    <label>Password <input type="password"></label>`,
    '/fine': '<title>Fine</title>',
    '/step': 'Noted',
    '/reset': 'Done',
  },
);
const TEST = `---
name: Press on
baseUrl: ${site.origin}
secrets: [WORD]
---

1. Open the page
   \`\`\`js
   await page.goto('/');
   \`\`\`
2. Press Go
   \`\`\`js
   await page.getByRole('button', { name: 'Go' }).click();
   await page.getByLabel('Password').fill(process.env.WORD);
   \`\`\`
`;
const FAILING_STEP = "3. Check\n   ```js\n   expect(process.env.WORD).toBe('other');\n   ```\n";
const env = { WORD: 'open-sesame' };

const project = (owner: Owner, plugins: Record<string, string | null>, files = {}) =>
  makeFolder(owner, {
    'footlight.toml': `plugins = ${JSON.stringify(Object.keys(plugins))}`,
    'tests/press.md': TEST,
    ...Object.fromEntries(Object.entries(plugins).filter(([, text]) => text !== null)),
    ...files,
  });

async function serve(owner: Owner, cwd: string) {
  const { server } = await startServer(owner, [site.origin], { cwd, env, allowEvaluate: false });
  const watcher = await watchSession(owner, server.url);
  /** What the web console shows for a line. */
  const say = async (code: string): Promise<string> => {
    const { outcome, error } = await watcher.call('submit', { code });
    return error ? `${error.code}: ${error.message}` : outcome.value;
  };
  return { server, say, ...watcher };
}

const CHECKLIST = `# Press on\n\nStart at ${site.origin}. You need WORD.\n\n- [ ] Open the page\n- [ ] Press Go\n`;

test('the example in the web console: commands, help, completion, the step hook and the export', async t => {
  const { say, call, logged } = await serve(t, await project(t, { 'review.ts': EXAMPLE }));
  assert.equal(await say('/links'), `Broken links: 1 of 2\n404 ${site.origin}/lost`);
  assert.equal(await say('/links nav'), 'Broken links: 0 of 1');
  assert.ok(!site.requests.includes('/foreign'));
  const [count, button, field] = (await say('/unnamed')).split('\n');
  assert.deepEqual([count, await say(`${button}.getAttribute('id')`)], ['Controls with no name: 2', 'icon']);
  assert.match(field, /textbox/);

  assert.match(await say('/help'), /unnamed +Lists the controls/);
  const { options } = await call('complete', { code: '/unn' });
  assert.match(options.find(({ label }) => label === 'unnamed').detail, /^Lists the controls/);

  await call('openTest', { path: 'tests/press.md' });
  const { steps } = await call('runTest');
  assert.deepEqual(
    steps.map(({ status }) => status),
    ['passed', 'passed'],
  );
  await logged(({ output }) => output.some(({ text }) => /"Press Go": Boom/.test(text)));
  assert.deepEqual(await call('exportTest', { to: 'checklist' }), { text: CHECKLIST });
  assert.equal((await say('/export checklist')).trim(), CHECKLIST.trim());
});

test('the example from a terminal: shell, run and export', async t => {
  const cwd = await project(t, { 'review.ts': EXAMPLE });
  const shell = await runCommand(['shell', '--no-open', site.origin], { cwd, stdin: 'links nav\nunnamed\nhelp\n' });
  assert.equal(shell.status, 0, shell.stderr);
  assert.match(shell.stdout, /Broken links: 0 of 1[^]*Controls with no name: 2[^]*unnamed +Lists/);

  const run = await runCommand(['run', 'tests'], { cwd, env });
  assert.equal(run.status, 0, run.stdout);
  assert.match(run.stdout + run.stderr, /"Press Go": Boom/);

  const exported = await runCommand(['export', 'tests/press.md', '--to', 'checklist'], { cwd });
  assert.deepEqual([exported.status, exported.stdout], [0, CHECKLIST]);
  const unknown = await runCommand(['export', 'tests/press.md', '--to', 'pdf'], { cwd });
  assert.equal(unknown.status, 2);
  assert.match(unknown.stderr, /ts, js, python, checklist/);
});

test('onStep hears each step with its result, masked, and a hook that throws fails no test', async t => {
  const reporter = `import { query } from './lib/query';
    export default { onStep: ({ request, step }) => request.get('${site.origin}/step?' + query(step)) };`;
  const cwd = await project(
    t,
    { 'throws.js': 'export default { onStep() { throw new Error("Hook broke") } }', 'reporter.js': reporter },
    {
      'lib/query.ts': 'export const query = (step: object) => encodeURIComponent(JSON.stringify(step));',
      'tests/fails.md': TEST + FAILING_STEP,
    },
  );
  const heard = () =>
    site.requests
      .splice(0)
      .filter(url => url.startsWith('/step?'))
      .map(url => JSON.parse(decodeURIComponent(url.slice('/step?'.length))));

  const passing = await runCommand(['run', 'tests/press.md'], { cwd, env });
  assert.equal(passing.status, 0, passing.stdout);
  assert.match(passing.stderr, /throws\.js[^]*Hook broke/);
  const [{ durationMs, ...first }] = heard();
  assert.deepEqual(first, {
    description: 'Open the page',
    code: "await page.goto('/');",
    status: 'passed',
    error: null,
  });
  assert.equal(typeof durationMs, 'number');

  const { call, logged } = await serve(t, cwd);
  await call('openTest', { path: 'tests/fails.md' });
  await call('runTest');
  const steps = heard();
  assert.deepEqual(
    steps.map(({ status }) => status),
    ['passed', 'passed', 'failed'],
  );
  assert.match(steps[2].error, /other[^]*••••••/);
  assert.ok(!JSON.stringify(steps).includes(env.WORD));
  await logged(({ output }) => output.some(({ text }) => /3 times in a row, and is now off/.test(text)));
});

test("a plugin supplies resetAppState, keeps its own variables, and has the sandbox's limits", async t => {
  const plugin = `let calls = 0;
    export default {
      async resetAppState({ page }) {
        await page.request.post('/reset');
        await page.goto('/fine');
      },
      commands: {
        'count-a11y': { run: ({ args }) => ({ calls: ++calls, args }) },
        evaluate: { run: ({ page }) => page.evaluate('1') },
        read: { run: () => import('node:fs').then(fs => fs.readFileSync('footlight.toml')) },
        route: { run: ({ page }) => page.route('**', route => route.abort()) },
        peek: { run: ({ page }) => page.getByLabel('Password').inputValue() },
      },
    };`;
  const { server, say, call } = await serve(t, await project(t, { 'app.ts': plugin }));
  const agent = await connect(server.url);
  t.after(() => agent.close());
  await agent.enterText('label="Password"', 'hunter-22');
  assert.equal(await say('/peek'), '••••••');

  await agent.resetAppState();
  assert.ok(site.requests.includes('/reset'));
  assert.equal((await agent.getScreenSummary()).screenTitle, 'Fine');

  await say('/count-a11y');
  assert.deepEqual(JSON.parse(await say('/count-a11y  "two" words')), { calls: 2, args: '"two" words' });
  assert.ok((await call('complete', { code: '/count-a1' })).options.some(({ label }) => label === 'count-a11y'));
  assert.equal(await say('typeof calls'), 'undefined');
  assert.match(await say('/evaluate'), /^NOT_ALLOWED/);
  assert.match(await say('/read'), /app\.ts failed[^]*node:fs/);
  assert.match(await say('/route'), /^NOT_SUPPORTED/);
  assert.equal(await say(`await page.goto('/'); page.title()`), 'Home');
});

test('plugins that cannot be loaded are reported, and the others work', async t => {
  const broken = {
    'missing.js': [null, /missing\.js/],
    'syntax.ts': ['export default {\n  commands: {{ }', /syntax\.ts:2/],
    'throws.js': ['throw new Error("At the start")', /At the start/],
    'loops.js': ['for (;;);', /comput|Timeout/],
    'no-default.js': ['export const commands = {}', /default export/],
    'misspelt.js': ['export default { onstep() {} }', /"onstep".*onStep/],
    'bare.js': ['export default { commands: { go() {} } }', /commands\.go needs a function named run/],
    'list.js': ['export default { commands: "go" }', /commands must be an object/],
    'spaced.js': ['export default { commands: { "Go on": { run() {} } } }', /"Go on"/],
  } as const;
  const command = (name, answer) => `${name}: { run: () => '${answer}' }`;
  const cwd = await project(t, {
    ...Object.fromEntries(Object.entries(broken).map(([name, [text]]) => [name, text])),
    'first.js': `export default { commands: { ${command('hi', 'first')}, ${command('help', 'mine')} }, exportFormats: { ts: { write: () => 'mine' } } }`,
    'second.js': `export default { commands: { ${command('hi', 'second')}, ${command('bye', 'bye')} } }`,
  });
  const { server, say, call, logged } = await serve(t, cwd);
  for (const [name, [, why]] of Object.entries(broken)) {
    const { error } = await logged(({ code }) => code === `// ${name}`);
    assert.match(error.message, why);
    await server.waitForOutput('stderr', new RegExp(`plugin ${name}`));
  }
  assert.deepEqual([await say('/hi'), await say('/bye')], ['first', 'bye']);
  const help = await say('/help');
  assert.deepEqual([/checkpoint/.test(help), help.match(/^\W*hi\b/gm).length], [true, 1]);
  await call('openTest', { path: 'tests/press.md' });
  assert.match((await call('exportTest', { to: 'ts' })).text, /@playwright\/test/);
  for (const name of ['help', 'ts', 'hi']) await logged(({ error }) => error?.message.includes(`"${name}"`));
});

test("a plugin that fails at work harms neither the console's variables nor its routes", async t => {
  const plugin = `export default {
    commands: {
      throws: { run() { throw new Error('Out of luck') } },
      loops: { run() { for (;;); } },
      hogs: { run() { for (const all = []; ; ) all.push(new Uint8Array(1 << 26)) } },
      hangs: { run: () => new Promise(() => console.log('Hanging')) },
      works: { run: ({ page }) => page.goto('/mocked').then(() => page.title()) },
    },
    exportFormats: { number: { write: () => 5 } },
    resetAppState() { throw new Error('No reset') },
  }`;
  const { server, say, call, logged } = await serve(t, await project(t, { 'bad.js': plugin }));
  await say(
    `const kept = 'still here'; await page.route('**/mocked', route => route.fulfill({ contentType: 'text/html', body: '<title>Mocked</title>' }))`,
  );

  assert.match(await say('/throws'), /bad\.js failed[^]*Out of luck/);
  assert.match(await say('/loops'), /^TIMEOUT.*bad\.js/);
  assert.match(await say('/hogs'), /^LIMIT_EXCEEDED.*bad\.js/);
  const hanging = say('/hangs');
  await logged(({ output }) => output.some(({ text }) => text === 'Hanging'));
  assert.equal(await say('kept'), 'still here');
  await call('cancel');
  assert.match(await hanging, /^CANCELLED/);
  await call('openTest', { path: 'tests/press.md' });
  await assert.rejects(call('exportTest', { to: 'number' }), /must return a string/);
  const agent = await connect(server.url);
  t.after(() => agent.close());
  assert.equal((await failure(agent.resetAppState(), 'SCRIPT_ERROR')).details.plugin, 'bad.js');

  assert.deepEqual([await say('kept'), await say('/works')], ['still here', 'Mocked']);
});
