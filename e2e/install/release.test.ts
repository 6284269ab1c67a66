// What scripts/release makes, installed as docs/install.md says. It is one file so that the binary is packed once.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { blockWith, ROOT } from '../docs/pages';
import { makeFolder, runCommand } from '../server/harness';
import { eventually, withDeadline } from '../support/deadline';
import { listProcesses, processTree, runToEnd, supervise } from '../support/process';
import { BINARY, launch } from '../support/product';
import { macosArm64Header, windowsX64Header } from './foreign-binaries';
import { checkInstalled } from './installed';

const SLOW_MS = 300_000;
const LICENSES = ['LICENSE-APACHE', 'LICENSE-MIT'];
const PLATFORM = `${process.platform}-${process.arch}`;

const home = await makeFolder({ after });
const dist = join(home, 'new folder');
const versionLine = (await runCommand(['--version'])).stdout;
const version = versionLine.trim().replace('footlight ', '');

const release = (binary: string, folder: string) =>
  runToEnd(join(ROOT, 'scripts/release'), [folder], { cwd: home, env: { FOOTLIGHT_BIN: binary }, hangMs: SLOW_MS });
const readJson = async (path: string) => JSON.parse(await readFile(path, 'utf8'));

async function outputOf(program: string, args: string[], cwd = dist): Promise<string> {
  const npm = { npm_config_prefix: join(home, 'global'), npm_config_cache: join(home, 'npm-cache') };
  const env = { ...npm, PIP_NO_INDEX: '1' };
  const { status, stdout, stderr } = await runToEnd(program, args, { cwd, env, hangMs: SLOW_MS });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

function followDocs(part: string, cwd = dist, setUp = ''): Promise<string> {
  const steps = `${setUp}\n${blockWith('docs/install.md', part)}`;
  return outputOf('bash', ['-ec', steps.replaceAll('/path/to/dist', `'${dist}'`).replaceAll('~', `'${home}'`)], cwd);
}

const packed = await release(BINARY, basename(dist));
assert.equal(packed.status, 0, packed.stderr);
const files = await readdir(dist);
const wheel = files.find(name => name.endsWith('.whl')) ?? '';

/** What holds however the command was installed. */
function testCommand(program: string, prefix: string[], cwd: string): void {
  const run = (args: string[], stdin?: string) => runToEnd(program, [...prefix, ...args], { cwd, stdin });

  test('it prints its version, and refuses an unknown flag with 2', async () => {
    assert.equal((await run(['--version'])).stdout, versionLine);
    assert.equal((await run(['--unknown'])).status, 2);
  });

  test('it runs a snippet from standard input', async () => {
    const snippet = `await page.setContent('<h1>Far</h1>'); await getByRole('heading').innerText()`;
    const { status, stdout, stderr } = await run(['eval', '-'], snippet);
    assert.deepEqual([status, stdout], [0, 'Far\n'], stderr);
  });

  test('Ctrl-C stops the server in good order, with all that it started', async t => {
    const args = [...prefix, 'serve', '--port', '0', '--headless', '--no-open'];
    const child = spawn(program, args, { cwd, detached: true });
    const server = supervise(child);
    t.after(server.stop);
    await server.waitForOutput('stdout', /Footlight is ready/);
    const started = processTree(Number(child.pid)).map(({ pid }) => pid);
    process.kill(-Number(child.pid), 'SIGINT');
    await withDeadline(server.exited, 30_000, 'exit');
    await eventually('end of its processes', () => !listProcesses().some(({ pid }) => started.includes(pid)));
  });
}

async function checkSigterm(program: string): Promise<void> {
  const server = await launch(program, [], { cwd: home });
  try {
    process.kill(server.pid, 'SIGTERM');
    assert.equal(await withDeadline(server.exited, 30_000, 'exit'), 0);
    await assert.rejects(fetch(server.url));
  } finally {
    await server.stop();
  }
}

test('the files are named by version and platform, and their paths are printed', () => {
  const archive = `footlight-${version}-${PLATFORM}.tar.gz`;
  const names = [
    archive,
    `${archive}.sha256`,
    `footlight-${version}.tgz`,
    `footlight-${PLATFORM}-${version}.tgz`,
    wheel,
  ];
  assert.deepEqual(files, names.toSorted());
  assert.equal(packed.stdout, names.map(name => `${join(dist, name)}\n`).join(''));
});

describe('the archive', () => {
  const unpacked = join(dist, `footlight-${version}-${PLATFORM}`);
  before(async () => assert.match(await followDocs('tar -xzf'), /\.tar\.gz: OK\n$/));

  test('it has the licences, the completions and the docs', async () => {
    const read = (name: string) => readFile(join(unpacked, name), 'utf8');
    assert.match(await read('LICENSE-MIT'), /Permission is hereby granted/);
    assert.match(await read('LICENSE-APACHE'), /Apache License/);
    const notices = await read('NOTICES.txt');
    for (const part of [/^lucide-static /m, /^@codemirror\/view /m, /^tokio /m, /Fabrice Bellard/, /ISC License/])
      assert.ok(part.test(notices), `the notices lack ${part}`);
    assert.equal(await read('completions/footlight.bash'), (await runCommand(['completions', 'bash'])).stdout);
    assert.match(await read('completions/_footlight'), /^#compdef footlight/);
    assert.match(await read('README.md'), /^# Footlight/);
    assert.deepEqual(await readdir(join(unpacked, 'docs')), await readdir(join(ROOT, 'docs')));
  });

  test('its binary serves the console and runs a snippet, with no Node', t =>
    checkInstalled(t, join(home, '.local/bin/footlight')));
});

describe('the npm packages', async () => {
  const project = await makeFolder({ after }, { 'package.json': '{}' });
  const launcher = join(project, 'node_modules/footlight');
  const binary = `${launcher}-${PLATFORM}`;
  const command = join(project, 'node_modules/.bin/footlight');
  before(() => followDocs('npm install --no-save', project));

  testCommand('npx', ['--offline', 'footlight'], project);
  test('SIGTERM stops the server', () => checkSigterm(command));

  test('they have the licences, name their platform, and run no script', async () => {
    assert.deepEqual(await readdir(launcher), [...LICENSES, 'README.md', 'launcher.cjs', 'package.json']);
    assert.deepEqual(await readdir(binary), [...LICENSES, 'NOTICES.txt', 'bin', 'package.json']);
    const { scripts, optionalDependencies } = await readJson(join(launcher, 'package.json'));
    const platforms = ['linux-x64', 'linux-arm64', 'darwin-x64', 'darwin-arm64', 'win32-x64'];
    assert.deepEqual(optionalDependencies, Object.fromEntries(platforms.map(name => [`footlight-${name}`, version])));
    const manifest = await readJson(join(binary, 'package.json'));
    assert.deepEqual([manifest.os, manifest.cpu], [[process.platform], [process.arch]]);
    assert.deepEqual(manifest.libc, process.platform === 'linux' ? ['glibc'] : undefined);
    assert.deepEqual([scripts, manifest.scripts], [undefined, undefined]);
  });

  test("debug adds its hook to the user's NODE_OPTIONS, and ends with its command's code", async () => {
    const script = 'console.log(process.env.NODE_OPTIONS); process.exit(7)';
    const args = ['debug', '--headless', '--no-open', '--', 'node', '-e', script];
    const { status, stdout, stderr } = await runToEnd(command, args, {
      cwd: project,
      env: { NODE_OPTIONS: '--no-deprecation' },
    });
    assert.equal(status, 7, stderr);
    assert.match(stdout, /^--no-deprecation --require ".*hook\.cjs"$/m);
  });

  test('mcp answers on standard output, and ends with its input', async () => {
    const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
    const stdin = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`;
    const { status, stdout, stderr } = await runToEnd(command, ['mcp', '--headless'], { cwd: project, stdin });
    assert.equal(status, 0, stderr);
    assert.equal(JSON.parse(stdout).result.serverInfo.name, 'footlight');
  });

  test('they can be installed globally', async () => {
    await followDocs('npm install --global');
    assert.equal(await outputOf(join(home, 'global/bin/footlight'), ['--version']), versionLine);
  });
});

describe('the wheel', async () => {
  const project = await makeFolder({ after });
  const command = join(project, '.venv/bin/footlight');
  before(() => followDocs('pip install', project, 'python3 -m venv .venv; . .venv/bin/activate'));

  testCommand(command, [], project);
  test('SIGTERM stops the server', () => checkSigterm(command));

  test('it has the licences, and no module that could clash with the client', async () => {
    const script = 'import importlib.metadata as m; print(*m.files("footlight"), sep="\\n")';
    const paths = (await outputOf(join(dirname(command), 'python'), ['-c', script])).trim().split('\n');
    const namesIn = (folder: string) => paths.filter(path => path.includes(folder)).map(path => basename(path));
    assert.deepEqual(namesIn('.dist-info/licenses/'), [...LICENSES, 'NOTICES.txt']);
    assert.deepEqual(
      paths.filter(path => !path.includes('.dist-info/')),
      ['../../../bin/footlight'],
    );
  });

  test('its tag has the newest glibc that objdump finds', { skip: process.platform !== 'linux' }, async () => {
    const minors = (await outputOf('objdump', ['-p', BINARY])).match(/(?<=GLIBC_2\.)\d+/g) ?? [];
    assert.match(wheel, new RegExp(`-py3-none-manylinux_2_${Math.max(...minors.map(Number))}_(x86_64|aarch64)\\.whl$`));
  });
});

describe('a binary that cannot be run here', () => {
  const cases = [
    { platform: 'win32-x64', header: windowsX64Header(), tag: 'win_amd64', program: 'footlight.exe' },
    { platform: 'darwin-arm64', header: macosArm64Header(13, 3), tag: 'macosx_14_0_arm64', program: 'footlight' },
  ];
  for (const { platform, header, tag, program } of cases) {
    test(`one for ${platform} is packed by its header`, { skip: platform === PLATFORM }, async () => {
      await writeFile(join(home, platform), header);
      const folder = join(home, `dist-${platform}`);
      const { status, stdout, stderr } = await release(platform, folder);
      assert.equal(status, 0, stderr);
      assert.ok(stdout.endsWith(`-py3-none-${tag}.whl\n`), stdout);
      const listing = await outputOf('tar', ['-tzf', `footlight-${platform}-${version}.tgz`], folder);
      assert.ok(listing.includes(`package/bin/${program}\n`), listing);
    });
  }

  test('a file that is no program is refused', async () => {
    const { status, stderr } = await release(join(ROOT, 'README.md'), 'refused');
    assert.equal(status, 1);
    assert.match(stderr, /README\.md is not a program for Linux, macOS or Windows\.\n$/);
  });
});
