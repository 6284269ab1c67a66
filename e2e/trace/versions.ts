// Runs the tests that read real traces on older versions of Playwright Test, which it installs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { runMain } from '../support/main';

const USAGE = 'usage: versions.ts [--installed FOLDER] [VERSION…], where FOLDER has VERSION/node_modules';
const VERSIONS = ['1.45', '1.55', '1.60'];
const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const FILES = ['results', 'library', 'differential'].map(name => `e2e/trace/${name}.test.ts`);

async function succeeds(program: string, args: string[], cwd: string, env?: object): Promise<boolean> {
  const [code] = await once(spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: 'inherit' }), 'exit');
  return code === 0;
}

function passesWith(folder: string): Promise<boolean> {
  const args = ['--import', 'tsx', '--test', '--test-concurrency=2', '--test-reporter=spec', ...FILES];
  return succeeds(process.execPath, args, ROOT, { FOOTLIGHT_TEST_PLAYWRIGHT: resolve(folder, 'node_modules') });
}

async function passesOn(version: string): Promise<boolean> {
  const folder = await mkdtemp(join(tmpdir(), 'footlight-playwright-'));
  try {
    await writeFile(join(folder, 'package.json'), '{}');
    const install = ['install', '--no-audit', '--no-fund', '--ignore-scripts', `@playwright/test@${version}`];
    if (!(await succeeds('npm', install, folder))) throw new Error(`Could not install Playwright ${version}.`);
    return await passesWith(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

await runMain(async () => {
  const { positionals, values } = parseArgs({ allowPositionals: true, options: { installed: { type: 'string' } } });
  if (!positionals.every(version => /^\d+\.\d+(\.\d+)?$/.test(version))) throw new Error(USAGE);
  const results = new Map<string, boolean>();
  for (const version of positionals.length > 0 ? positionals : VERSIONS) {
    console.log(`\nPlaywright ${version}`);
    results.set(version, await (values.installed ? passesWith(join(values.installed, version)) : passesOn(version)));
  }
  for (const [version, hasPassed] of results) console.log(`Playwright ${version}: ${hasPassed ? 'passed' : 'failed'}`);
  return [...results.values()].every(Boolean) ? 0 : 1;
});
