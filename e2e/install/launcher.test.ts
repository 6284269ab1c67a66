// The npm package's launcher, over a stand-in for the binary that reports what reaches it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { readInRoot } from '../docs/pages';
import { makeFolder, type Owner } from '../server/harness';
import { runToEnd, supervise } from '../support/process';

const PACKAGE = `footlight-${process.platform}-${process.arch}`;

/** It lists the signals that it gets until shortly after the first. */
const SIGNAL_COUNTER = `
  const heard = [];
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT']) process.on(signal, () => {
    heard.push(signal);
    setTimeout(() => { console.log('heard ' + heard + '.'); process.exit(3); }, 300);
  });
  setTimeout(() => {}, 60_000);
  console.log('ready');`;

interface Installation {
  /** The stand-in's JavaScript. With none, the platform's package is missing. */
  code?: string;
  version?: string;
  mode?: number;
  packages?: string[];
}

/** Lays out node_modules as npm would, and gives the launcher's path. */
async function install(owner: Owner, installation: Installation): Promise<string> {
  const { code, version = '1.0.0', mode = 0o755, packages = [PACKAGE] } = installation;
  const binary = `node_modules/${PACKAGE}/bin/footlight`;
  const optionalDependencies = Object.fromEntries(packages.map(name => [name, '1.0.0']));
  const files: Record<string, string> = {
    'node_modules/footlight/launcher.cjs': readInRoot('packaging/launcher.cjs'),
    'node_modules/footlight/package.json': JSON.stringify({ version: '1.0.0', optionalDependencies }),
  };
  if (code !== undefined) {
    files[`node_modules/${PACKAGE}/package.json`] = JSON.stringify({ version });
    files[binary] = `#!${process.execPath}\n${code}`;
  }
  const folder = await makeFolder(owner, files);
  if (code !== undefined) await chmod(join(folder, binary), mode);
  return join(folder, 'node_modules/footlight/launcher.cjs');
}

function start(owner: Owner, program: string, args: string[]) {
  const child = spawn(program, args, { detached: true });
  const running = supervise(child);
  owner.after(running.stop);
  return { child, ...running };
}

test('arguments, the three streams and the exit code pass through', async t => {
  const code = `console.error(JSON.stringify(process.argv.slice(2))); process.stdin.pipe(process.stdout); process.exitCode = 42`;
  const args = ['--version', '', 'two words', '"$HOME" *', '--', 'é'];
  const stdin = 'line\r\n'.repeat(15_000);
  const result = await runToEnd(process.execPath, [await install(t, { code }), ...args], { stdin });
  assert.deepEqual(result, { status: 42, stdout: stdin, stderr: `${JSON.stringify(args)}\n` });
});

test('it dies of the signal that killed the binary', async t => {
  const launcher = await install(t, { code: `process.kill(process.pid, 'SIGTERM')` });
  assert.equal((await runToEnd(process.execPath, [launcher])).status, 'SIGTERM');
});

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  test(`${signal} is passed on, and the binary's end is awaited`, async t => {
    const { child, waitForOutput, exited } = start(t, process.execPath, [await install(t, { code: SIGNAL_COUNTER })]);
    await waitForOutput('stdout', /ready/);
    child.kill(signal);
    assert.equal(await waitForOutput('stdout', /heard .*\./), `heard ${signal}.`);
    assert.equal(await exited, 3);
  });
}

test('Ctrl-C in a terminal reaches the binary once', async t => {
  const inTerminal = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';
  // Two signals that come together count as one, so a launcher that is the parent is held until the first has come.
  const holdLauncher = `if (!process.execve) {
    process.kill(process.ppid, 'SIGSTOP');
    process.on('SIGINT', () => process.kill(process.ppid, 'SIGCONT'));
  }`;
  const args = ['-c', inTerminal, process.execPath, await install(t, { code: holdLauncher + SIGNAL_COUNTER })];
  const { child, waitForOutput, exited } = start(t, 'python3', args);
  await waitForOutput('stdout', /ready/);
  child.stdin.write('\x03');
  assert.equal(await waitForOutput('stdout', /heard .*\./), 'heard SIGINT.');
  assert.equal(await exited, 3);
});

const PROBLEMS: [string, Installation, RegExp][] = [
  ['a missing package', {}, new RegExp(`Install ${PACKAGE} 1\\.0\\.0 beside footlight.*--omit=optional`)],
  ['a platform with no package', { packages: [] }, /there is no binary for \w+-\w+\. .*built from its source/],
  ['a package of another version', { code: '', version: '0.9.0' }, /version 1\.0\.0, but .* is 0\.9\.0/],
  ['a binary that is not executable', { code: '', mode: 0o644 }, /not executable\. Install footlight again/],
];
for (const [name, installation, message] of PROBLEMS) {
  test(`it says what to do about ${name}`, async t => {
    const { status, stdout, stderr } = await runToEnd(process.execPath, [await install(t, installation)]);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, message);
  });
}
