// Past a limit of size or depth the answer is LIMIT_EXCEEDED, and the console goes on with its variables.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { Console, makeFolder, refusal, startServer } from '../server/harness';
import { ReplyError } from '../support/product';
import { Bench } from '../workbench/bench';
import { assertWorks, nest, startHome } from './support';

const DEEP = 20_000;
/** A call that is answered only when its time is up fails its test. */
const PATIENCE = 30_000;
const TOO_LONG = `/*${' '.repeat(4 << 20)}*/`;

const site = await startHome({ after });
const project = await makeFolder({ after });
const { client } = await startServer({ after }, [site.origin], { cwd: project });
const shared = new Console(client);
await shared.run('const kept = 7');

async function assertOverLimit(call: Promise<unknown>, words: RegExp): Promise<void> {
  const { message } = await refusal(call, 'LIMIT_EXCEEDED');
  assert.match(message.slice(0, 5000), words);
  assert.equal(await shared.value('kept'), 7);
}

const hasChain = (depth: number) => nest(`locator('*').filter({ has: `, `locator('*')`, ' })', depth);
const ariaLevels = (depth: number) =>
  Array.from({ length: depth }, (_, level) => `${'  '.repeat(level)}- list`).join(':\n');
const matchAria = (yaml: string) => `expect(locator('body')).not.toMatchAriaSnapshot(${JSON.stringify(yaml)})`;
const DEEP_ARRAY = '{ let array = []; for (let i = 0; i < 1e5; i++) array = [array]; return array }';

const NESTED_CODE = {
  brackets: nest('[', '', ']', DEEP),
  'unary operators': nest('!', '1', '', 10 * DEEP),
  'arrow functions': nest('a=>', '1', '', DEEP),
  templates: nest('`${', '1', '}`', DEEP),
  'groups of a regular expression': `/${nest('(?:', 'a', ')', DEEP)}/`,
};
const NESTED_LOCATORS = {
  Python: `page.get_by_text(${nest('[', '', ']', 500)}).click()`,
  Java: `Locator a = page.locator(${nest('(', '"a"', ')', 500)});`,
  'C#': `await Page.Locator(${nest('(', '"a"', ')', 500)}).ClickAsync();`,
  ':is()': `locator('${nest(':is(', 'a', ')', DEEP)}').count()`,
  'filter({ has })': `${hasChain(51)}.count()`,
};
const NESTED_DATA = {
  'an aria snapshot, by indentation': matchAria(ariaLevels(51)),
  'an aria snapshot, by dashes': matchAria(nest('- ', 'a', '', DEEP)),
  'an aria snapshot, by brackets': matchAria(nest('[', '', ']', DEEP)),
  'an argument of evaluate': `page.evaluate(() => 1, (() => ${DEEP_ARRAY})())`,
  'a result of evaluate': `page.evaluate(() => ${DEEP_ARRAY})`,
  'an option': `context.setStorageState({ cookies: [], origins: [${nest('{ a: ', '1', ' }', 200)}] })`,
  recursion: '(function down() { return 1 + down() })()',
};

for (const [name, code] of Object.entries({ ...NESTED_CODE, ...NESTED_LOCATORS, ...NESTED_DATA })) {
  test(`execute refuses deep nesting: ${name}`, () => assertOverLimit(shared.run(code, PATIENCE), /nested too deeply/));
}

test('nesting at the stated limits works', async () => {
  assert.equal(await shared.value(`${hasChain(50)}.count()`), 0);
  await shared.run(matchAria(ariaLevels(50)), 30_000);
  assert.equal(await shared.value(nest('(', '1', ')', 200)), 1);
});

test('deep XPath, which the browser reads, gets an answer', async () => {
  assert.equal(await shared.value(`locator('xpath=${nest('(', '//button', ')', DEEP)}').count()`), 2);
});

test('a deep result is cut off', async () => {
  assert.equal(JSON.stringify(await shared.value(`(() => ${DEEP_ARRAY})()`)), nest('[', '"[Too deep]"', ']', 100));
});

// These read what they can of any text, so they may also find no locator in it.
for (const method of ['previewLocator', 'explainLocator', 'complete']) {
  test(`${method} answers for deep nesting, and refuses a text of over 4 MB`, async () => {
    for (const code of [
      ...Object.values(NESTED_CODE).map(each => each.slice(0, 3000)),
      ...Object.values(NESTED_LOCATORS),
    ]) {
      await shared.call(method, { code }).catch((error: unknown) => {
        assert.ok(error instanceof ReplyError);
        assert.match(`${error.code} ${error.message}`, /^LIMIT_EXCEEDED|^INVALID_REQUEST There is no locator/);
      });
    }
    await assertOverLimit(shared.call(method, { code: TOO_LONG }), /4 MB/);
  });
}

test('editTest and exportTest refuse deep nesting', async () => {
  for (const code of [NESTED_CODE.brackets, NESTED_CODE['arrow functions']]) {
    await shared.call('newTest');
    await assertOverLimit(shared.call('editTest', { action: 'add', code }), /nested too deeply/);
    // A step that has words is taken as it is.
    await shared.call('editTest', { action: 'add', description: 'Deep', code });
    await assertOverLimit(shared.call('exportTest', { to: 'ts' }), /nested too deeply/);
  }
});

test('a snippet or a step may have 4 MB', async () => {
  await assertOverLimit(shared.run(TOO_LONG), /4 MB/);
  await assertOverLimit(shared.call('editTest', { action: 'add', description: 'Long', code: TOO_LONG }), /4 MB/);
});

test('a failing line with very many strings does not hold up the server', async () => {
  await refusal(shared.run(`[${`'a', `.repeat(100_000)}].push(missing)`, PATIENCE), 'SCRIPT_ERROR');
});

const aliases = Array.from({ length: 20 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]\n`).join('');
const FILES: [name: string, text: string, words: RegExp][] = [
  ['front matter in brackets', `---\nowner: ${nest('[', '', ']', DEEP)}\n---\n1. A\n`, /nested too deeply/],
  ['front matter in dashes', `---\nsecrets:\n${nest('- ', 'A', '', DEEP)}\n---\n1. A\n`, /nested too deeply/],
  ['aliases that multiply', `---\na0: &a0 [1]\n${aliases}secrets: *a20\n---\n1. A\n`, /front matter/],
  ['over 5,000 steps', '1. A\n'.repeat(5001), /5,?000 steps/],
  ['over 16 MB', `1. ${'A'.repeat(16 << 20)}\n`, /16 MB/],
];

for (const [name, text, words] of FILES) {
  test(`openTest refuses ${name}`, async () => {
    await writeFile(join(project, 'large.md'), text);
    await assertOverLimit(shared.call('openTest', { path: 'large.md' }), words);
  });
}

test('a deep Markdown list is one step', async () => {
  await writeFile(join(project, 'list.md'), `${nest('- ', 'A', '', DEEP)}\n${ariaLevels(300).replace(/.*\n/, '')}\n`);
  const { steps } = (await shared.call('openTest', { path: 'list.md' })) as { steps: unknown[] };
  assert.equal(steps.length, 1);
});

test('an agent’s selector may have 10,000 bytes and 100 conditions', async () => {
  await assertOverLimit(shared.call('tap', { selector: nest('Button[', 'key=a', ']', DEEP) }), /10,?000 bytes/);
  await assertOverLimit(shared.call('tap', { selector: nest('key=a & ', 'key=a', '', 100) }), /100 conditions/);
});

test('a snippet may use 512 MB', async () => {
  const hoard = '{ const hoard = []; for (;;) hoard.push(new Uint8Array(5e7)) }';
  for (const code of [hoard, `await page.title(); ${hoard}`, `for (let text = 'x'; ; ) text += text`]) {
    await assertOverLimit(shared.run(code, PATIENCE), /512 MB/);
  }
});

test('a result may have 32 million characters and a million values', async () => {
  await assertOverLimit(shared.run(`'x'.repeat(32e6 + 1)`, PATIENCE), /32000000 characters/);
  await assertOverLimit(shared.run(`Array(40).fill({ ['x'.repeat(1e6)]: 1 })`, PATIENCE), /32000000 characters/);
  await assertOverLimit(shared.run('Array(1e9)', PATIENCE), /1000000 values/);
  assert.equal(String((await shared.run(`'x'.repeat(5e6)`, PATIENCE)).value).length, 5e6);
});

test('the message of an error is cut at a million characters', async () => {
  const { message } = await refusal(shared.run(`throw new Error('x'.repeat(2e6))`, PATIENCE), 'SCRIPT_ERROR');
  assert.equal(message.length, 1e6 + 1);
});

test('a page 500 elements deep is read by every means', async t => {
  const session = await Console.open(t, client);
  await session.run(`page.setContent('${nest('<div role=group>', '<button>Go</button>', '</div>', 500)}')`);
  assert.match(String(await session.value(`locator('body').ariaSnapshot()`)), /button "Go"/);
  for (const method of ['getAccessibilityTree', 'getTreeSnapshot', 'listElements', 'getScreenSummary']) {
    assert.match(JSON.stringify(await session.call(method)), /"button"/, method);
  }
  assert.match(JSON.stringify(await session.call('suggestLocators', { x: 15, y: 15 })), /getByRole\('button'/);
  await session.call('tap', { selector: 'text=Go' });
});

test('a page too deep for Chromium costs at most its tab', async t => {
  const session = await Console.open(t, client);
  const deepen = `let last = document.body; for (let i = 0; i < ${DEEP}; i++) last = last.appendChild(document.createElement('p'))`;
  const code = `await page.evaluate(() => { ${deepen} }); await getByText('Go').click()`;
  assert.match((await refusal(session.run(code), 'SCRIPT_ERROR', 'LIMIT_EXCEEDED')).message, /crashed|too deeply/);
  await assertWorks(session, site);
});

test('the call log keeps 1,000 entries, and an entry its last 200 lines', async t => {
  const bench = await Bench.create(t, client.url, site.origin);
  await Promise.all(Array.from({ length: 1100 }, (_, n) => bench.run(String(n))));
  await bench.run('for (let n = 0; n < 1000; n++) console.log(n)', 30_000);
  const watcher = await Bench.watch(t, client.url, bench.sessionId);
  const log = await watcher.latest<{ code: string; output: { text: string }[] }>('callLog');
  assert.deepEqual([log.length, log[0]?.code], [1000, '101']);
  assert.deepEqual([log.at(-1)?.output.length, log.at(-1)?.output.at(-1)?.text], [200, '999']);
});

test('there may be 64 sessions, even if they are asked for at once', async t => {
  const own = (await startServer(t, ['about:blank'])).client;
  await own.call('getTest');
  const answers = await Promise.allSettled(Array.from({ length: 70 }, () => own.createSession()));
  const made = answers.flatMap(answer => (answer.status === 'fulfilled' ? [answer.value] : []));
  const refused = answers.flatMap(answer => (answer.status === 'rejected' ? [answer.reason.code] : []));
  assert.deepEqual([made.length, new Set(refused)], [63, new Set(['LIMIT_EXCEEDED'])]);
  await own.closeSession(String(made[0]));
  await assertWorks(new Console(own, await own.createSession()), site);
});
