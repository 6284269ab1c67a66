// Which browser `footlight run` starts.
import assert from 'node:assert/strict';
import { chmod, readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { makeFolder } from '../server/harness';
import { findChromium } from '../support/chromium';
import { runToEnd } from '../support/process';
import { BINARY } from '../support/product';

const SHELL = 'chromium-headless-shell';
const SPEC = `import { test } from '@playwright/test'; test('opens', ({ page }) => page.setContent('Here'));`;

/** Runs a command with a stand-in for each browser first on PATH, and gives the names of those that were started. */
async function started(t: TestContext, args: string[]): Promise<string> {
  const standIn = `#!/bin/sh\nbasename "$0" >>started\nexec '${findChromium()}' "$@"\n`;
  const cwd = await makeFolder(t, { 'a.spec.ts': SPEC, 'bin/chromium': standIn, [`bin/${SHELL}`]: standIn });
  for (const name of ['chromium', SHELL]) await chmod(join(cwd, 'bin', name), 0o755);
  const env = { PATH: [join(cwd, 'bin'), process.env.PATH].join(delimiter) };
  const { status, stdout, stderr } = await runToEnd('env', ['-u', 'FOOTLIGHT_BROWSER', BINARY, ...args], { cwd, env });
  assert.equal(status, 0, stdout + stderr);
  return (await readFile(join(cwd, 'started'), 'utf8')).trim();
}

for (const [args, browser] of [
  [['run'], SHELL],
  [['run', '--browser', 'chromium'], 'chromium'],
  [['run', '--profile', 'profile'], 'chromium'],
  [['eval', 'page.url()'], 'chromium'],
] satisfies [string[], string][]) {
  test(`footlight ${args.join(' ')} starts ${browser}`, async t => assert.equal(await started(t, args), browser));
}
