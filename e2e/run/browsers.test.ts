// Which browser `footlight run` starts.
import assert from 'node:assert/strict';
import { chmod, readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { runToEnd } from '../support/process';
import { BINARY } from '../support/product';
import { BROWSER, configOf, type Files, IMPORTS, makeProject, markdownOf } from './project';

const SHELL = 'chromium-headless-shell';
const STAND_INS = ['chromium', SHELL, 'from-config'];
const NO_DOWNLOAD = /Playwright has no browser downloaded/;

const SPEC = { 'a.spec.ts': `${IMPORTS} test('opens', ({ page }) => page.setContent('Here'));` };
const MARKDOWN = { 'a.md': markdownOf({}, "await page.setContent('Here');") };
const CONFIG = { 'playwright.config.ts': configOf({ use: { launchOptions: { executablePath: 'bin/from-config' } } }) };

/** Runs a command with a stand-in for each browser first on PATH, and gives the names of those that were started. */
async function run(t: TestContext, files: Files, args: string[]) {
  const standIn = `#!/bin/sh\nbasename "$0" >>"$(dirname "$0")/started"\nexec '${BROWSER}' "$@"\n`;
  const cwd = await makeProject(t, {
    ...files,
    ...Object.fromEntries(STAND_INS.map(name => [`bin/${name}`, standIn])),
  });
  for (const name of STAND_INS) await chmod(join(cwd, 'bin', name), 0o755);
  const env = {
    PATH: [join(cwd, 'bin'), process.env.PATH].join(delimiter),
    PLAYWRIGHT_BROWSERS_PATH: join(cwd, 'no-downloads'),
  };
  const { status, stdout, stderr } = await runToEnd('env', ['-u', 'FOOTLIGHT_BROWSER', BINARY, ...args], { cwd, env });
  assert.equal(status, 0, stdout + stderr);
  const names = (await readFile(join(cwd, 'bin/started'), 'utf8')).trim().split('\n');
  return { started: [...new Set(names)], output: stdout + stderr };
}

test("with none downloaded and none named, specs get Footlight's, and the output says so", async t => {
  const { started, output } = await run(t, SPEC, ['run']);
  assert.deepEqual(started, [SHELL]);
  assert.match(output, NO_DOWNLOAD);
});

for (const [title, files, args, browser] of [
  ['specs get the one that the config names', { ...SPEC, ...CONFIG }, ['run'], 'from-config'],
  ['--browser wins over the config', { ...SPEC, ...CONFIG }, ['run', '--browser', 'chromium'], 'chromium'],
  ['Markdown tests get the headless shell', MARKDOWN, ['run'], SHELL],
  ['but with --profile the whole Chromium', MARKDOWN, ['run', '--profile', 'profile'], 'chromium'],
  ['eval gets the whole Chromium', {}, ['eval', 'page.url()'], 'chromium'],
] satisfies [string, Files, string[], string][]) {
  test(title, async t => {
    const { started, output } = await run(t, files, args);
    assert.deepEqual(started, [browser]);
    assert.doesNotMatch(output, NO_DOWNLOAD);
  });
}
