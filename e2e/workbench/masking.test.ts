// Keeping a secret never changes what a test does, and a secret can be seen by name, corrected and removed.
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { makeFolder, type Owner, refusal, runCommand, startSite } from '../server/harness';
import { Bench, codes, filesWith, serveProject, type TestView, untilStored } from './bench';

interface SecretsView extends TestView {
  allSecrets: TestView['secrets'];
  missingSecrets: string[];
}

const MASK = '••••••';
const FIELD = `page.getByLabel('Password')`;

const site = await startSite(
  { after },
  {
    '/': `<label>User <input id=user></label><label>Password <input id=word type=password></label>
      <label>PIN <input id=pin type=password></label> <a href=/admin>admin</a>`,
    '/admin': '<h1>admin</h1>',
    '/card': `<button onclick="location = '/card?chosen'">Card ${MASK} 4242</button>`,
  },
);
const project = await makeFolder({ after }, { '.env': 'PW=admin\n' });
const server = await serveProject({ after }, project, ['about:blank']);

const read = (path: string) => readFile(join(project, path), 'utf8');
const footlight = (...args: string[]) => runCommand(args, { cwd: project });
const viewOf = (bench: Bench) => bench.ask<SecretsView>('getTest');
const exported = async (bench: Bench, to: string) => (await bench.ask<{ text: string }>('exportTest', { to })).text;

/** Each step is its words and then its lines of code. */
function markdown(secrets: string, ...steps: string[][]): string {
  const item = ([words, ...lines]: string[]) => [`- ${words}`, '```js', ...lines, '```'].join('\n  ');
  return `---\nbaseUrl: ${site.origin}\nsecrets: [${secrets}]\n---\n${steps.map(item).join('\n')}\n`;
}

async function openForm(owner: Owner): Promise<Bench> {
  const bench = await Bench.create(owner, server.url, site.origin);
  await bench.run(`await page.goto('/')`);
  return bench;
}

async function open(bench: Bench, path: string, text: string): Promise<TestView> {
  await writeFile(join(project, path), text);
  return bench.ask('openTest', { path });
}

/** Under another name, since a file that says the same is not written again. */
async function savedCopy(bench: Bench): Promise<string> {
  const path = `copy-${crypto.randomUUID()}.md`;
  await bench.ask('saveTest', { path });
  return read(path);
}

test('a failing test still fails after the words of another step are edited', async t => {
  const bench = await openForm(t);
  const check = 'await expect(page).not.toHaveURL(/admin/, { timeout: 50 });';
  const text = markdown('PW', ['Go in', `await page.goto('/admin');`], ['Not at admin', check]);
  const [{ id, code }] = (await open(bench, 'failing.md', text)).steps;
  await bench.edit('update', { step: id, description: 'Enter', code });
  await bench.ask('saveTest');
  assert.equal(await read('failing.md'), text.replace('Go in', 'Enter'));
  assert.equal((await bench.ask('runTest')).steps[1].status, 'failed');
  const { status, stdout } = await footlight('run', 'failing.md');
  assert.equal(status, 1, stdout);
  assert.match(stdout, /not\.toHaveURL/);
  for (const to of ['ts', 'js', 'python']) {
    for (const output of [await exported(bench, to), (await footlight('export', 'failing.md', '--to', to)).stdout]) {
      assert.match(output, /goto\(['"]\/admin['"]\)[^]*(not\.toHaveURL\(\/admin\/|compile\(r?"admin"\))/);
      assert.doesNotMatch(output, /•/);
    }
  }
});

test('a number stays as it is after it has been typed as a PIN', async t => {
  const bench = await openForm(t);
  await bench.click('#pin');
  await bench.type('1000');
  assert.equal((await viewOf(bench)).allSecrets.length, 1);
  const text = markdown('', ['Wait 1000 ms', `await page.goto('/?limit=1000', { timeout: 10000 });`]);
  await open(bench, 'pin.md', text);
  assert.equal((await bench.ask('runTest')).summary, 'Passed: 1 step.');
  assert.equal(await savedCopy(bench), text);
  assert.match(await exported(bench, 'ts'), /Wait 1000 ms[^]*'\/\?limit=1000', \{ timeout: 10000 \}/);
});

test('with the password admin', async t => {
  const bench = await openForm(t);
  const typing = `await ${FIELD}.fill(process.env.PASSWORD);`;
  const others = [
    `await page.getByRole('link', { name: 'admin' }).click();`,
    `await page.goto('/admin');`,
    `await expect(page).toHaveURL(/admin/);`,
    `await expect(page.locator('h1')).toHaveText('admin');`,
  ];
  await t.test('the history and Add to test change only where it is typed', async () => {
    for (const code of [`await page.goto('/');`, `await ${FIELD}.fill('admin');`, ...others]) {
      assert.equal((await bench.submit(code)).error, null);
      await bench.command('/add');
    }
    const expected = [`await page.goto('/');`, typing, ...others];
    const view = await bench.ask('runTest');
    assert.deepEqual([codes(view), view.summary], [expected, 'Passed: 6 steps.']);
    assert.doesNotMatch(JSON.stringify(view.steps.slice(2).map(step => step.description)), /PASSWORD|•/);
    const history = await (await Bench.watch(t, server.url, bench.sessionId)).latest<string>('history');
    assert.deepEqual(
      history.filter(line => line !== '/add'),
      expected,
    );
  });
  await t.test('the saved test does the same with another password', async () => {
    await bench.ask('saveTest', { path: 'admin.md' });
    const { status, stdout } = await runCommand(['run', 'admin.md'], { cwd: project, env: { PASSWORD: 'other' } });
    assert.equal(status, 0, stdout);
  });
  await t.test('a recording keeps its addresses and locators', async () => {
    await bench.ask('newTest');
    await bench.ask('startRecording');
    await bench.ask('browse', { action: 'open', address: `${site.origin}/?role=admin` });
    await bench.click('a');
    await bench.run(`await page.waitForURL('/admin')`);
    await bench.ask('stopRecording');
    const saved = await savedCopy(bench);
    assert.match(saved, /goto\('\/admin'\)[^]*goto\('\/\?role=admin'\)[^]*name: 'admin' \}\)\.click/);
    assert.doesNotMatch(saved, /PASSWORD|•/);
  });
  await t.test('a step that a person adds changes only in the password field', async () => {
    const user = `await page.getByLabel('User').fill('admin'); // admin\n`;
    await bench.write(`await page.goto('/');\n${user}await ${FIELD}.fill('admin');`);
    assert.deepEqual(codes(await bench.ask('runTest')), [`await page.goto('/');\n${user}${typing}`]);
  });
});

const COMMON = ['admin', 'test', 'page', 'await', 'click', 'js', 'Log in', 'secrets', '1000', '1', '2024', 'dashboard'];
/** `%` stands for a secret. */
const WORDS = ['Open the % list', 'Click "%"', 'Wait for %, then look at /%', 'Type % into Search', 'See %'];
const LINES = [
  `await page.goto('/%/list?tab=%#%');`,
  `await page.getByRole('link', { name: '%' }).click({ timeout: 10000 });`,
  `await expect(page).not.toHaveURL(/%/);`,
  `await expect(page.locator("#a .%")).toHaveText("%");`,
  `await page.getByLabel('User').fill('%');`,
  `await page.getByLabel('Password hint').fill('%');`,
  `await page.request.post('/api', { data: { user: '%', year: 2024 } });`,
  'var label = `% ${1000 + 1}`;',
  `var role = '%';`,
  `// As % would`,
  `/* % */ await page.waitForTimeout(1000);`,
];

/** The same seed gives the same choices. */
function chooser(seed: number) {
  return <Item>(items: Item[]): Item => {
    seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
    return items[Math.floor((seed / 2 ** 32) * items.length)];
  };
}

/** A file in some style, and its steps. A tag such as `w1` or `c1x0` makes each text the only one in the file. */
function generate(seed: number) {
  const pick = chooser(Math.imul(seed, 2_654_435_761));
  const fill = (text: string) => text.replaceAll('%', () => pick(COMMON));
  const [newline, fence] = [pick(['\n', '\n', '\r\n']), pick(['```', '~~~', '````'])];
  const [style, gap] = [pick(['-', '*', '+', '1.', 'N.', 'N)']), pick(['', '\n'])];
  const header = `---\n# For %\nname: "The % test"\nsecrets: ${pick(['[PW]', '\n  - PW', '[ PW, UNSET ]'])}\n---\n`;
  let text = fill(pick([header, header, '']) + pick(['', '# As %\n\nAll of % and `%`.  \n\n', '<!-- % -->\n']));
  const steps = Array.from({ length: pick([1, 2, 3, 5]) }, (_, index) => {
    const marker = style.replace('N', `${index + 1}`);
    const inner = ' '.repeat(marker.length + 1);
    const indent = pick([inner, inner, '\t', '    ', '']);
    const words = fill(`${pick(WORDS)} w${index}${pick(['', '', `\n${inner}and then % again`])}`);
    const lines: string[] = [];
    text += `${marker} ${pick(['', '', '[x] '])}${words}\n${fill(pick(['', '\n', `\n${inner}A *note* on %.\n\n`]))}`;
    for (let blocks = pick([0, 1, 1, 1, 2]); blocks > 0; blocks--) {
      text += `${indent}${fence}${pick(['js', 'ts', 'javascript', 'js title="a"'])}\n`;
      for (let count = pick([1, 2, 3]); count > 0; count--) {
        lines.push(`${fill(pick(LINES))} // c${index}x${lines.length}`);
        text += `${indent}${pick(['', '', '  '])}${lines.at(-1)}\n${pick(['', '', '', '\n'])}`;
      }
      text += `${indent}${fence}\n${fill(pick(['', '', `\n${inner}> Then %\n\n`]))}`;
    }
    text += gap + fill(pick(['', '', '', '## More of %\n']));
    return { words: words.replaceAll('\n', newline), lines };
  });
  text = (pick(['', '', '\uFEFF']) + pick([text, text, text.trimEnd()])).replaceAll('\n', newline);
  return { text, steps, pick, fill };
}

async function withCommonSecrets(owner: Owner): Promise<Bench> {
  const bench = await Bench.create(owner, server.url, site.origin);
  for (const [index, value] of COMMON.entries()) await bench.ask('setSecret', { name: `WORD_${index}`, value });
  return bench;
}

test('saving changes only what was edited, whatever the style and the secrets', async t => {
  const bench = await withCommonSecrets(t);
  for (let seed = 1; seed <= 60; seed++) {
    const { text, steps, pick, fill } = generate(seed);
    let expected = text;
    const assertSaved = async (what: string) =>
      assert.deepEqual({ seed, what, text: await savedCopy(bench) }, { seed, what, text: expected });
    const shown = (await open(bench, 'styled.md', text)).steps;
    assert.equal(shown.length, steps.length, text);
    await assertSaved('nothing');

    const at = pick([...steps.keys()]);
    const description = fill(`${pick(WORDS)} anew`);
    await bench.edit('update', { step: shown[at].id, description, ...pick([{}, { code: shown[at].code }]) });
    expected = expected.replace(steps[at].words, () => description);
    await assertSaved('words');

    const index = pick([...steps.keys()]);
    const [line, newLine] = [pick(steps[index].lines), fill(pick(LINES))];
    if (!line) continue;
    const step = (await viewOf(bench)).steps[index];
    const code = step.code.replace(line, () => newLine);
    await bench.edit('update', { step: step.id, code, ...pick([{}, { description: step.description }]) });
    expected = expected.replace(line, () => newLine);
    await assertSaved('code');
  }
});

const block = (...lines: string[]) => ['```js', ...lines, '```'].map(line => `  ${line}\n`).join('');

/** In each, every `old` becomes `fresh` in the first step. */
const SMALL_EDITS = {
  'words with markup': '- Click **Save** in the old [list](/admin), by `admin`\n',
  'words over two lines': '- Open the old list\n  and look at admin\n',
  'words that end in a hard break': `- Open the old list  \n${block('a();')}`,
  'a file with both kinds of line end': `# Notes\r\n\r\n- Open the old list\n${block('a();')}`,
  'a line in each of two blocks': `- Go\n${block('old();', 'a();')}\n  A note\n\n~~~ts\nb();\nold(1);\n~~~\n`,
  'two lines of code with others between': `- Go\n${block('old();', '', 'a();  ', 'old(1);')}`,
  'words above code that types the password': `- The old way\n${block(`await ${FIELD}.fill('admin');`)}`,
  'code below words that give the password': `- Type admin into Password\n${block('old();')}`,
  'a step above one that types the password': `- The old way\n- Log in\n${block(`await ${FIELD}.fill('admin');`)}`,
};

test('a small edit leaves the rest of its step as it was', async t => {
  const bench = await withCommonSecrets(t);
  const edited = (text: string) => text.replaceAll('old', 'fresh');
  for (const [name, text] of Object.entries(SMALL_EDITS)) {
    await t.test(name, async () => {
      const [{ id, description, code }] = (await open(bench, 'small.md', text)).steps;
      await bench.edit('update', { step: id, description: edited(description), code: edited(code) });
      assert.equal(await savedCopy(bench), edited(text));
    });
  }
});

test('a mask in the code of a file is an error that names its line', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  const lines = [`await expect(page).not.toHaveURL(/${MASK}/);`, `await page.goto('/', { timeout: ${MASK}0 });`];
  for (const line of lines) {
    const text = markdown('PW', [`Words may have ${MASK}`, `await page.goto('/');`, line]);
    const place = new RegExp(`masked\\.md:${text.split('\n').indexOf(`  ${line}`) + 1}\\b.*${MASK}`);
    assert.match((await refusal(open(bench, 'masked.md', text), 'INVALID_REQUEST')).message, place);
    for (const command of ['run', 'export']) {
      const { status, stdout, stderr } = await footlight(command, 'masked.md');
      assert.notEqual(status, 0);
      assert.match(stdout + stderr, place);
    }
  }
  await refusal(bench.edit('add', { description: 'Check', code: lines[0] }), 'INVALID_REQUEST');
});

test('bullets that a page shows can be recorded, saved, opened and run', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  await bench.run(`await page.goto('/card')`);
  await bench.ask('startRecording');
  await bench.click('button');
  await bench.run(`await page.waitForURL('/card?chosen')`);
  await bench.ask('stopRecording');
  await bench.ask('saveTest', { path: 'card.md' });
  await bench.ask('openTest', { path: 'card.md' });
  site.requests.length = 0;
  await bench.edit('add', { description: 'Arrive', code: `await page.waitForURL(/chosen/);` });
  assert.equal((await bench.ask('runTest')).summary, 'Passed: 3 steps.');
  assert.ok(site.requests.includes('/card?chosen'));
  for (const to of ['ts', 'python']) assert.match(await exported(bench, to), /Card .* 4242/);
});

test('a mistyped secret is seen by name, corrected and removed', async t => {
  const bench = await openForm(t);
  await bench.ask('startRecording');
  await bench.click('#word');
  await bench.type('damsno-1');
  await bench.ask('stopRecording');
  assert.deepEqual((await viewOf(bench)).allSecrets, [{ name: 'PASSWORD', hasValue: true }]);

  await bench.ask('setSecret', { name: 'PASSWORD', value: 'damson-1' });
  const { steps } = await bench.ask('runTest');
  assert.equal(await bench.value(`${FIELD}.inputValue()`), 'damson-1');

  await bench.ask('removeSecret', { name: 'PASSWORD' });
  assert.deepEqual(await bench.value('({ ...process.env })'), {});
  const removed = await viewOf(bench);
  assert.deepEqual([removed.missingSecrets, codes(removed)], [['PASSWORD'], steps.map(step => step.code)]);
  assert.deepEqual((await refusal(bench.ask('runTest'), 'INVALID_REQUEST')).details?.secrets, ['PASSWORD']);

  await bench.edit('delete', { step: steps[1].id });
  assert.equal((await bench.ask('runTest')).summary, 'Passed: 1 step.');
  await bench.ask('removeSecret', { name: 'PASSWORD' });
  assert.deepEqual((await viewOf(bench)).allSecrets, []);
  assert.doesNotMatch(await savedCopy(bench), /PASSWORD/);
  await refusal(bench.ask('removeSecret', { name: 'PASSWORD' }), 'INVALID_REQUEST');

  await bench.submit(`await ${FIELD}.fill('damson-2')`);
  assert.deepEqual((await viewOf(bench)).allSecrets, [{ name: 'PASSWORD', hasValue: true }]);
  assert.doesNotMatch(JSON.stringify([bench.events, bench.heard]), /dams/);
});

test('text that was taken for a secret by mistake can be typed again once that is removed', async t => {
  const bench = await openForm(t);
  await bench.submit(`await ${FIELD}.fill('ann@example.com')`);
  await bench.ask('removeSecret', { name: 'PASSWORD' });
  await bench.ask('startRecording');
  await bench.click('#user');
  await bench.type('ann@example.com');
  await bench.ask('stopRecording');
  assert.match(`${codes(await viewOf(bench)).at(-1)}`, /fill\('ann@example\.com'\)/);
});

test('the shell lists, corrects and removes a secret, and keeps no value', async t => {
  const cwd = await makeFolder(t);
  const lines = [
    `await ${FIELD}.fill('damsno-1')`,
    'secret',
    'secret set PASSWORD damson "1" & more',
    `process.env.PASSWORD.split('').reverse().join('')`,
    'secret remove PASSWORD',
    'secret',
    'secret set PASSWORD',
    'secret PASSWORD damson-3',
    'secret set PASSWORD=damson-4',
  ];
  const { stdout, stderr } = await runCommand(['shell', site.origin], { cwd, stdin: lines.join('\n') });
  assert.match(
    stdout,
    /^PASSWORD$[^]*erom & \\?"1\\?" nosmad[^]*Removed PASSWORD[^]*no secrets[^]*value for PASSWORD/m,
  );
  const stored = await Promise.all((await filesWith(cwd, 'dams')).map(path => readFile(join(cwd, path), 'utf8')));
  assert.deepEqual([stdout, stderr, ...stored].join('\n').match(/.{0,30}dams.{0,10}/g), null);
});

test('after restarts', async t => {
  const folder = await makeFolder(t);
  let running: typeof server | undefined;
  async function restart() {
    await running?.stop();
    running = await serveProject(t, folder, [site.origin]);
    const bench = await Bench.watch(t, running.url);
    await bench.run(`await ${FIELD}.waitFor()`);
    return bench;
  }
  const typeIn = async (bench: Bench, field: string, text: string) => {
    await bench.click(field);
    await bench.type(text);
  };
  const entry = `await ${FIELD}.fill(process.env.PASSWORD)`;
  let bench = await restart();
  await bench.submit(`await ${FIELD}.fill('damson-1')`);
  await typeIn(bench, '#pin', '8642');
  const names = (await viewOf(bench)).allSecrets;
  assert.equal(names.length, 2);
  await untilStored(join(folder, '.footlight/sessions/default'), entry);

  await t.test('each field has the name that it had', async () => {
    for (const password of ['damson-1', 'damson-2']) {
      bench = await restart();
      await typeIn(bench, '#pin', '8642');
      await typeIn(bench, '#word', password);
      assert.deepEqual(new Set((await viewOf(bench)).allSecrets), new Set(names));
      assert.equal(await bench.value('process.env.PASSWORD'), password);
    }
  });
  await t.test('an entry of the history asks for its secret, also after a start at which it had none', async () => {
    await restart();
    bench = await restart();
    assert.deepEqual(await bench.latest('history'), [entry]);
    assert.deepEqual((await bench.submit(entry)).error?.details?.secrets, ['PASSWORD']);
    await bench.ask('setSecret', { name: 'PASSWORD', value: 'damson-3' });
    assert.equal((await bench.submit(entry)).error, null);
    assert.equal(await bench.value(`${FIELD}.inputValue()`), 'damson-3');
  });
  await running?.stop();
  assert.deepEqual(await filesWith(folder, 'damson'), []);
});

/** None reads the secret `UNSET`. */
const UNUSED = {
  plain: `await page.goto('/');`,
  'named in a comment': `await page.goto('/'); // Once with process.env.UNSET`,
  'beside the word import': `await page.goto('/?tab=import');`,
};

test('a secret that no step uses blocks no run', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  for (const [name, code] of Object.entries(UNUSED)) {
    await t.test(name, async () => {
      await open(
        bench,
        'unused.md',
        markdown('UNSET, PW', ['Go', code], ['Type', `await ${FIELD}.fill(process.env.PW);`]),
      );
      assert.deepEqual((await viewOf(bench)).missingSecrets, []);
      assert.equal((await bench.ask('runTest')).summary, 'Passed: 2 steps.');
      const { status, stdout, stderr } = await footlight('run', 'unused.md');
      assert.equal(status, 0, stdout + stderr);
    });
  }
  await t.test('in an export', async () => {
    await open(bench, 'unused.md', markdown('UNSET', ['Go', UNUSED.plain]));
    for (const to of ['ts', 'python']) assert.doesNotMatch(await exported(bench, to), /env.*UNSET/);
  });
});
