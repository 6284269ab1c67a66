// What a page says stays text: in reports it is no markup, and in exported tests it is no code.
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { makeProject } from '../run/project';
import { runSpecs } from '../export/playwright';
import { footlightRun } from '../run/harness';
import { runPytest } from '../support/pytest';
import { Bench } from '../workbench/bench';
import { Console, makeFolder, type Owner, startServer, startSite } from './harness';

const MARKUP = `]]>"'></title></pre></summary><img class=planted src=x><script class=planted>1</script>`;
const QUOTED = [
  `it's "so"'); throw 1; ('`,
  '`${1 / 0}` {braces} ``` */ """ \\',
  'one\ntwo\r\n```\n2. three\u2028throw 1 \\u{41} \\N',
];

const literal = (text: string) => JSON.stringify(text).replaceAll('<', '\\u003c');
const site = await startSite(
  { after },
  {
    '/markup': `<button id=go>Go</button><p></p><input><script>
      const text = ${literal(MARKUP)};
      document.title = document.querySelector('p').textContent = document.querySelector('input').ariaLabel = text;
      go.onclick = () => { console.error(text); fetch('/missing?' + text); throw new Error(text) };
    </script>`,
    // Each text names a button by its content, another by its test id, and is the value of an option.
    '/quotes': `<body><p><output>0</output></p><script>
      const add = (tag, fields) => document.body.appendChild(Object.assign(document.createElement(tag), fields));
      const reached = new Set();
      const count = event => document.querySelector('output').textContent = reached.add(event.target).size;
      for (const text of [${QUOTED.map(literal)}]) {
        add('button', { textContent: text, onclick: count });
        add('button', { onclick: count, style: 'width: 30px; height: 30px' }).dataset.testid = text;
        add('textarea', { oninput: event => event.target.value === text.replace('\\r', '') && count(event) }).placeholder = text;
      }
    </script>`,
  },
);
const project = await makeFolder({ after });
const { server, client } = await startServer({ after }, [site.origin], { cwd: project });

async function assertShownAsText(owner: Owner, html: string): Promise<void> {
  const session = await Console.open(owner, client);
  await session.run(`page.setContent(${JSON.stringify(html)})`, 30_000);
  assert.equal(await session.value(`locator('.planted, script').count()`), 0);
  assert.ok(String(await session.value(`locator('body').textContent()`)).includes(MARKUP));
}

test('the report of a goal', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  await bench.run(`page.goto('/markup')`);
  await bench.call('runGoal', { goal: 'click Go, then click the planted button' });
  const { report } = await bench.ask<{ report: number }>('getGoal');
  await assertShownAsText(t, await (await fetch(`${server.url}/reports/${report}`)).text());
});

test('the HTML and JUnit reports of a run', async t => {
  const folder = await makeProject(t, {
    'a.spec.ts': `import { test, expect } from '@playwright/test';
      test(${JSON.stringify(MARKUP)}, async ({ page }, info) => {
        await page.goto('${site.origin}/markup');
        const text = await page.title();
        await test.step(text, () => page.click('#go'));
        console.log(text);
        info.annotations.push({ type: text, description: text });
        await info.attach(text, { body: text, contentType: 'text/html' });
        await info.attach(text, { body: text, contentType: 'image/png' + text });
        await expect.soft(page.locator('p')).toHaveText('Other', { timeout: 100 });
        await page.getByLabel(text + 'x').click({ timeout: 100 });
      })`,
  });
  const run = await footlightRun(folder, ['--html', 'report']);
  assert.deepEqual(
    run.cases.map(({ name, status }) => [name, status]),
    [[MARKUP, 'failed']],
  );
  await assertShownAsText(t, await readFile(join(folder, 'report/index.html'), 'utf8'));
  const xml = await readFile(join(folder, 'junit.xml'), 'utf8');
  const strays = `page.evaluate(xml => new DOMParser().parseFromString(xml, 'text/xml')
    .querySelectorAll('parsererror, img, script').length, ${JSON.stringify(xml)})`;
  assert.equal(await (await Console.open(t, client)).value(strays), 0);
});

test('a recording of quotes and line breaks is saved, and passes when exported', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  await bench.run(`page.goto('/quotes')`);
  await bench.call('startRecording');
  for (const [index, text] of QUOTED.entries()) {
    await bench.click(`button >> nth=${2 * index}`);
    await bench.click(`button >> nth=${2 * index + 1}`);
    await bench.click(`textarea >> nth=${index}`);
    await bench.call('sendInput', { type: 'text', text });
  }
  await bench.call('stopRecording');
  const check = `await expect(page.locator('output')).toHaveText('${3 * QUOTED.length}');`;
  await bench.edit('add', { description: 'Each was reached', code: check });
  await bench.edit('rename', { name: QUOTED.join() });
  const { steps } = await bench.ask('getTest');
  await bench.call('saveTest', { path: 'quotes.md' });
  const reopened = await bench.ask('openTest', { path: 'quotes.md' });
  assert.deepEqual(
    reopened.steps.map(step => step.code),
    steps.map(step => step.code),
  );

  const exported = async (to: string) => (await bench.ask<{ text: string }>('exportTest', { to })).text;
  const folder = await makeFolder(t);
  await writeFile(join(folder, 'quotes.spec.ts'), await exported('ts'));
  assert.equal((await runSpecs(folder, {}))['quotes.spec.ts']?.failure, null);
  assert.deepEqual(await runPytest({ 'test_quotes.py': await exported('python') }), { 'test_quotes.py': null });
});
