// Installs the last commit with `cargo install --git`, and checks the result. It is a whole build, so CI leaves it out.
// Run it as `node --import tsx e2e/install/from-git.ts`. A CARGO_TARGET_DIR of yours keeps the build for the next time,
// and further arguments, such as --debug, go to Cargo.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../docs/pages';
import { makeFolder, type Owner } from '../server/harness';
import { runMain } from '../support/main';
import { runToEnd } from '../support/process';
import { checkInstalled, pathWithout } from './installed';

const CHECKOUT = resolve(ROOT);
const BUILD_MS = 2 * 60 * 60_000;

/** A PATH with the prerequisites, which the checkout's own script installs if they are missing. */
async function pathWithTools(): Promise<string> {
  const script = 'set -e; . scripts/tools.sh; ensure_rust; ensure_trunk; ensure_wasm_bindgen; echo "$PATH"';
  const { status, stdout, stderr } = await runToEnd('bash', ['-c', script], { cwd: CHECKOUT, hangMs: BUILD_MS });
  assert.equal(status, 0, stderr);
  return stdout.trim().split('\n').at(-1) ?? '';
}

async function installAndCheck(owner: Owner): Promise<void> {
  const [root, path] = [await makeFolder(owner), await pathWithTools()];
  const CARGO_TARGET_DIR = resolve(process.env.CARGO_TARGET_DIR ?? (await makeFolder(owner)));
  const args = ['install', '--locked', '--git', pathToFileURL(CHECKOUT).href, '--root', root, ...process.argv.slice(2)];
  const install = (PATH: string) =>
    runToEnd('cargo', args, { cwd: root, env: { PATH, CARGO_TARGET_DIR }, hangMs: BUILD_MS });

  if (existsSync(join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'bin', 'trunk'))) {
    console.log("Not tried without Trunk: it is in Cargo's own folder, which rustup puts on PATH.");
  } else {
    // The second build goes on from where this one stops, so it costs next to nothing.
    console.log('Installing without Trunk');
    const { status, stderr } = await install(await pathWithout(owner, ['trunk'], path));
    assert.notEqual(status, 0, 'It built without Trunk. Does CARGO_TARGET_DIR have a build of this very commit?');
    assert.match(stderr, /`trunk` is needed[^]*cargo install.* trunk/, stderr.slice(-3000));
  }

  console.log('Installing');
  const { status, stderr } = await install(path);
  assert.equal(status, 0, stderr.slice(-3000));
  await checkInstalled(owner, join(root, 'bin', 'footlight'));
  console.log('The installed binary serves the console and runs a snippet.');
}

await runMain(async () => {
  const cleanUps: (() => unknown)[] = [];
  try {
    await installAndCheck({ after: cleanUp => cleanUps.unshift(cleanUp) });
    return 0;
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
});
