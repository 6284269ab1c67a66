// What is typed into a password field becomes a variable, and reaches no file.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { makeFolder, runCommand, startServer, startSite } from '../server/harness';
import { eventually } from '../support/deadline';
import { filesWith } from '../workbench/bench';
import { addStep, save } from './draft';
import { linesOf, Person } from './person';

const PASSWORD = 'Quince&7 "marmalade"';
/** Is the same in JSON, HTML, XML and an address. */
const TELLTALE = 'marmalade';

const TOGGLE = `<button type=button onclick="this.previousSibling.type = 'text'">Show</button>`;

const site = await startSite(
  { after },
  {
    '/login': `<form action=/welcome><table><tr><td><input type=password name=key aria-label=Key oninput="console.log(this.value)">
      <td><button>Enter</button></table></form>`,
    '/welcome': `<h1>Welcome</h1><p role=alert></p><button>Next</button><script>
      document.querySelector('p').textContent = 'You sent ' + new URL(location).searchParams.get('key');
      setTimeout(() => { throw new Error(document.querySelector('p').textContent) })</script>`,
    '/shown': `<input type=password aria-label=Key>${TOGGLE}`,
    '/shadow': `<div><template shadowrootmode=open><input type=password aria-label=Key>${TOGGLE}</template></div>`,
    '/written': `<script>onload = () => { document.open(); document.write(\`<input type=password aria-label=Key>${TOGGLE}\`); document.close() }</script>`,
    '/masked': `<input type=password aria-label=Key onkeydown="if (event.key.length == 1) { this.value += event.key; return false }">${TOGGLE}`,
    '/opener': `<button onclick="window.open('/shown')">Open</button>`,
    '/closed': `<div style="width: 100px"><template shadowrootmode=closed><input type=password></template></div>`,
  },
);
const project = await makeFolder({ after });
// The data folder and the browser's profile are made under this, and so are searched too.
process.env.TMPDIR = project;
const { server } = await startServer({ after }, [], { cwd: project });

for (const path of ['/shown', '/shadow', '/written', '/masked']) {
  test(`a password that is shown is still a secret: ${path}`, async t => {
    const person = await Person.open(t, server.url, site.origin, path);
    const steps = await person.record(async () => {
      await person.click('button');
      await person.typeInto('input', 'Plum?');
      await person.press('Backspace', 'ArrowLeft', 'Control+y', 'Enter');
    });
    const [, , fill = '', ...rest] = linesOf(steps);
    const method = path === '/masked' ? 'pressSequentially' : 'fill';
    assert.equal(
      fill.replace(/env\.\w+/, 'env.KEY'),
      `getByRole('textbox', { name: 'Key' }).${method}(process.env.KEY)`,
    );
    assert.deepEqual(rest, [`getByRole('textbox', { name: 'Key' }).press('Enter')`]);
    assert.doesNotMatch(JSON.stringify(steps), /Plum/);
  });
}

test('a popup that keeps the window of its blank document is recorded, and its secret is known', async t => {
  const person = await Person.open(t, server.url, site.origin, '/opener');
  const steps = await person.record(async () => {
    await person.click('button');
    await eventually('the popup', async () => (await person.console.value('page.url()')) === `${site.origin}/shown`);
    await person.click('button');
    await person.typeInto('input', 'Plum');
  });
  assert.match(linesOf(steps).join('\n'), /'Show' \}\)\.click\(\)\n.*'Key' \}\)\.fill\(process\.env\.\w+\)$/);
});

test('what is typed into a closed shadow root is not recorded key by key', async t => {
  const person = await Person.open(t, server.url, site.origin, '/closed');
  const steps = await person.record(() => person.typeInto('div', 'Plum\n'));
  assert.deepEqual(
    linesOf(steps).flatMap(line => /press\('(.*)'\)/.exec(line)?.slice(1) ?? []),
    ['Enter'],
  );
});

test('with no recording, a password that a script enters is masked too', async t => {
  const person = await Person.open(t, server.url, site.origin, '/shadow');
  await person.console.run(`await page.locator('input').evaluate(field => {
    field.focus();
    field.value = 'Dam' + 'son';
    field.dispatchEvent(new Event('input'));
    console.log('It is ' + field.value);
  })`);
  const messages = await eventually('message', () => JSON.stringify(person.latest('pageMessages'))?.match(/It is .*/));
  assert.doesNotMatch(messages[0], /Damson/);
});

test('the password is in nothing that is written', async t => {
  const person = await Person.open(t, server.url, site.origin, '/login');
  await person.record(async () => {
    await person.typeInto('input', PASSWORD);
    await person.click('button');
    await person.click(`getByRole('alert')`);
    await person.browse('reload');
    await person.click('button');
  });
  assert.equal(await person.console.value(`page.getByRole('alert').textContent()`), `You sent ${PASSWORD}`);
  await assert.rejects(person.console.run(`await expect(page.getByRole('alert')).toHaveText('Other', { timeout: 1 })`));
  await person.console.run(`await page.goto('/login'); await page.getByLabel('Key').fill(${JSON.stringify(PASSWORD)})`);

  const failing = `await expect(page.getByRole('alert')).toHaveText('Other', { timeout: 1 });`;
  await addStep(person, { description: 'Fail with the text', code: failing });
  const markdown = await save(person, project, 'tests/login.md');
  const name = /process\.env\.(\w+)/.exec(markdown)?.[1];
  assert.ok(name, markdown);

  const options = { cwd: project, env: { [name]: PASSWORD } };
  const run = await runCommand(['run', 'tests/login.md', '--junit', 'junit.xml', '--html', 'report'], options);
  assert.equal(run.status, 1, run.stdout + run.stderr);
  assert.match(run.stdout + run.stderr, /You sent/);
  const exports = await Promise.all(
    ['ts', 'js', 'python'].map(to => runCommand(['export', 'tests/login.md', '--to', to], options)),
  );
  for (const { stdout } of exports) assert.ok(stdout.includes(name), stdout);
  for (const { stdout, stderr } of [run, ...exports, server.output]) assert.ok(!(stdout + stderr).includes(TELLTALE));

  // The search must not pass for want of anything to search.
  const isData = (path: string) => path.includes('footlight-data-');
  await eventually('last console entry on disk', async () =>
    (await filesWith(project, `getByLabel('Key')`)).some(isData),
  );
  assert.ok((await filesWith(project, 'You sent')).some(path => path.endsWith('junit.xml')));
  assert.deepEqual(await filesWith(project, TELLTALE), []);
});
