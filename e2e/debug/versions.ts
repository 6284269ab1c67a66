// Runs the tests of `footlight debug` and `footlight run` on older versions of Playwright Test, which it installs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { runMain } from '../support/main';

const USAGE = 'usage: versions.ts [VERSION…]';
const VERSIONS = ['1.45', '1.55', '1.60'];
const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const WITHOUT_PLAYWRIGHT_TEST = ['pytest.test.ts', 'imports.test.ts', 'stale.test.ts'];

async function succeeds(program: string, args: string[], cwd: string, env?: object): Promise<boolean> {
  const [code] = await once(spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: 'inherit' }), 'exit');
  return code === 0;
}

async function testFiles(folder: string): Promise<string[]> {
  const names = (await readdir(join(ROOT, folder))).filter(name => name.endsWith('.test.ts'));
  return names.filter(name => !WITHOUT_PLAYWRIGHT_TEST.includes(name)).map(name => join(folder, name));
}

async function passesOn(version: string, files: string[]): Promise<boolean> {
  const folder = await mkdtemp(join(tmpdir(), 'footlight-playwright-'));
  try {
    await writeFile(join(folder, 'package.json'), '{}');
    const install = ['install', '--no-audit', '--no-fund', '--ignore-scripts', `@playwright/test@${version}`];
    if (!(await succeeds('npm', install, folder))) throw new Error(`Could not install Playwright ${version}.`);
    const args = ['--import', 'tsx', '--test', '--test-concurrency=2', '--test-reporter=spec', ...files];
    return await succeeds(process.execPath, args, ROOT, { FOOTLIGHT_TEST_PLAYWRIGHT: join(folder, 'node_modules') });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

await runMain(async () => {
  const { positionals } = parseArgs({ allowPositionals: true });
  if (!positionals.every(version => /^\d+\.\d+(\.\d+)?$/.test(version))) throw new Error(USAGE);
  const files = [...(await testFiles('e2e/debug')), ...(await testFiles('e2e/run'))];
  const results = new Map<string, boolean>();
  for (const version of positionals.length > 0 ? positionals : VERSIONS) {
    console.log(`\nPlaywright ${version}`);
    results.set(version, await passesOn(version, files));
  }
  for (const [version, hasPassed] of results) console.log(`Playwright ${version}: ${hasPassed ? 'passed' : 'failed'}`);
  return [...results.values()].every(Boolean) ? 0 : 1;
});
