// The built-in planner from the command line: `footlight goal` with its report, and steps in words under `footlight run`.
import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { makeFolder, runCommand, startSite } from '../server/harness';
import { PAGES } from './pages';

const PASSWORD = 'plum-Tuesday-41';
const { origin } = await startSite(
  { after },
  {
    ...PAGES,
    '/': `<h1>&lt;img src=x onerror=alert(1)&gt;</h1><label>Password <input type="password"></label><p></p>
      <button onclick="signIn()">Sign in</button>
      <script>
        function signIn() {
          document.querySelector('p').textContent = 'Welcome, ' + document.querySelector('input').value;
          throw new Error('<script>broken');
        }
      </script>`,
  },
);

test('a goal that is reached exits 0, and leaves a report and a test that hold no password', async t => {
  const cwd = await makeFolder(t);
  const goal = `Type ${PASSWORD} into Password, click Sign in, then check that the page says Welcome`;
  const { status, stdout, stderr } = await runCommand(['goal', '--url', origin, '--save', 'a.md', goal], { cwd });
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /built-in planner[^]*✓ Click.*Sign in[^]*Done: /);

  const report = await readFile(resolve(cwd, /^Report: (.*)/m.exec(stdout)?.[1] ?? ''), 'utf8');
  assert.match(report, /observation[^]*img src=x[^]*getByRole\(.*Sign in[^]*page error.*&lt;script&gt;broken/);
  assert.doesNotMatch(report, /<img src=x|<script>broken/);
  assert.match(await readFile(join(cwd, 'a.md'), 'utf8'), /goto\([^]*fill\(process\.env\.PASSWORD\b[^]*expect\(/);

  assert.ok(!(stdout + stderr).includes(PASSWORD), stdout + stderr);
  for (const file of await readdir(cwd, { recursive: true, withFileTypes: true }))
    if (file.isFile())
      assert.ok(!(await readFile(join(file.parentPath, file.name), 'utf8')).includes(PASSWORD), file.name);
});

test('a goal that fails exits 1 and saves nothing, and bad usage exits 2', async t => {
  const cwd = await makeFolder(t);
  const goal = `Go to ${origin}/terms, then check that the page says Sold out`;
  const failed = await runCommand(['goal', '--json', '--timeout', '1000', '--save', 'a.md', goal], { cwd });
  assert.equal(failed.status, 1, failed.stdout + failed.stderr);
  const { status, summary, steps } = JSON.parse(failed.stdout);
  assert.deepEqual([status, steps.length], ['failed', 1]);
  assert.match(summary, /does not show the text "Sold out"/);
  assert.ok(!(await readdir(cwd)).includes('a.md'));

  const misused = await runCommand(['goal', '--max-steps', '61', goal], { cwd });
  assert.equal(misused.status, 2);
  assert.match(misused.stderr, /max-steps/);
});

test('footlight run follows steps that have no code, and fails one that it does not understand', async t => {
  const markdown = (name: string, ...steps: string[]) =>
    `---\nname: ${name}\nbaseUrl: ${origin}\nsecrets: [PASSWORD]\n---\n\n${steps.map(step => `1. ${step}\n`).join('')}`;
  const code = (line: string) => `In code\n   \`\`\`js\n   ${line}\n   \`\`\``;
  const cwd = await makeFolder(t, {
    'tests/words.md': markdown(
      'In words',
      'Go to /',
      'Enter the password',
      'Click "Sign in"',
      code(`await expect(page.locator('p')).toHaveText('Welcome, ' + process.env.PASSWORD);`),
      'Go to /asks',
      'Click Archive',
      'Accept the dialog',
      'Click Terms',
      'Click Agree',
      code(`await expect(page.locator('output')).toHaveText('true;agreed;');`),
    ),
    'tests/vague.md': markdown('Vague', 'Do the usual'),
  });
  const { status, stdout, stderr } = await runCommand(['run', 'tests'], { cwd, env: { PASSWORD } });
  assert.equal(status, 1, stdout + stderr);
  for (const part of [/1 passed/, /1 failed/, /not understood: "Do the usual"/]) assert.match(stdout, part);
});
