#!/usr/bin/env node
// The npm package's `footlight` command: finds this platform's binary and runs it.
// It is CommonJS because importing node:process opens the standard streams, which leaves pipes non-blocking.
'use strict';
const { spawn } = require('node:child_process');
const { accessSync, constants } = require('node:fs');
const { dirname, join } = require('node:path');
const { isatty } = require('node:tty');

const IS_WINDOWS = process.platform === 'win32';
const BUILD_IT = 'Footlight can be built from its source: see docs/install.md there.';

/** @type {(message: string) => never} */
const fail = message => {
  console.error(`footlight: ${message}`);
  process.exit(2);
};

function isMusl() {
  const report = /** @type {{ header: { glibcVersionRuntime?: string } }} */ (process.report.getReport());
  return process.platform === 'linux' && !report.header.glibcVersionRuntime;
}

function findBinary() {
  /** @type {{ version: string, optionalDependencies: Record<string, string> }} */
  const { version, optionalDependencies } = require(join(__dirname, 'package.json'));
  const platform = `${process.platform}-${process.arch}`;
  const name = `footlight-${platform}`;
  if (!(name in optionalDependencies)) fail(`there is no binary for ${platform}. ${BUILD_IT}`);

  let manifest;
  try {
    manifest = require.resolve(`${name}/package.json`);
  } catch {
    if (isMusl()) fail(`there is no binary for Linux without glibc, such as Alpine. ${BUILD_IT}`);
    fail(
      `its binary is in the package ${name}, which is not installed.\n` +
        `Install ${name} ${version} beside footlight, or install footlight again without --omit=optional.\n` +
        'A node_modules folder or a lockfile that was made on another system can lack it too.',
    );
  }
  const found = require(manifest).version;
  if (found !== version) fail(`this is version ${version}, but ${name} is ${found}. Install both at one version.`);
  return join(dirname(manifest), 'bin', IS_WINDOWS ? 'footlight.exe' : 'footlight');
}

/** @type {(binary: string, args: string[]) => void} */
const runAsChild = (binary, args) => {
  // A terminal sends its keys' signals to the child too, so those are only outlived here.
  const hasTerminal = IS_WINDOWS || [0, 1, 2].some(fd => isatty(fd));
  /** @type {NodeJS.Signals[]} */
  const fromKeys = IS_WINDOWS ? ['SIGINT', 'SIGBREAK'] : ['SIGINT', 'SIGQUIT'];
  /** @type {NodeJS.Signals[]} */
  const others = IS_WINDOWS ? [] : ['SIGTERM', 'SIGHUP'];
  for (const signal of fromKeys) process.on(signal, () => hasTerminal || child.kill(signal));
  for (const signal of others) process.on(signal, () => child.kill(signal));

  const child = spawn(binary, args, { stdio: 'inherit' });
  child.on('error', error => fail(`cannot run ${binary}: ${error.message}`));
  child.on('exit', (code, signal) => {
    process.exitCode = code ?? 1;
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  });
};

const binary = findBinary();
const args = process.argv.slice(2);
try {
  // Node aborts when execve fails.
  accessSync(binary, constants.X_OK);
} catch {
  fail(`${binary} is missing or not executable. Install footlight again.`);
}
// From Node 22.15 on, the binary can take this process's place, and then there is nothing to pass on.
if (!IS_WINDOWS && 'execve' in process && typeof process.execve === 'function') {
  process.execve(binary, [binary, ...args], process.env);
} else {
  runAsChild(binary, args);
}
