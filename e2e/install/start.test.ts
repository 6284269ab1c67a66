// Starting a browser on machines that are not like the usual one. Scripts on the PATH stand for their browsers.
import assert from 'node:assert/strict';
import { chmod, readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { evaluateOnce, makeFolder, type Owner, runCommand, startSite } from '../server/harness';
import { findChromium } from '../support/chromium';

const CRASH = `echo '[1:1:FATAL:zygote_host_impl_linux.cc(128)] No usable sandbox!' >&2
for frame in 1 2 3 4 5 6 7 8 9; do echo "#$frame 0x55d0" >&2; done
exit 1`;
const REAL = `echo "$@" >"$HOME/arguments"; exec '${findChromium()}' "$@"`;

async function machineWith(owner: Owner, programs: Record<string, string>) {
  const scripts = Object.entries(programs).map(([name, text]) => [`bin/${name}`, `#!/bin/sh\n${text}\n`]);
  const home = await makeFolder(owner, Object.fromEntries(scripts));
  for (const [path] of scripts) await chmod(join(home, path), 0o755);
  const PATH = `${home}/bin:${process.env.PATH}`;
  const env = { HOME: home, XDG_CACHE_HOME: join(home, 'cache'), PATH, FOOTLIGHT_BROWSER: undefined };
  return { home, options: { cwd: home, env }, lastArguments: () => readFile(join(home, 'arguments'), 'utf8') };
}

test('a browser that finds no sandbox gives way to the next', async t => {
  const machine = await machineWith(t, { chromium: CRASH, 'chromium-browser': 'exit 1', 'google-chrome': REAL });
  assert.equal(await evaluateOnce([], 'page.url()', machine.options), 'about:blank');
  assert.match(await machine.lastArguments(), /--user-data-dir=/);
});

test('with no other browser, the error has the cause and the last resort, which reaches the browser', async t => {
  const machine = await machineWith(t, { chromium: CRASH, 'google-chrome': REAL });
  const { status, stderr } = await runCommand(['eval', '--browser', 'chromium', 'page.url()'], machine.options);
  assert.notEqual(status, 0);
  assert.match(stderr, /bin\/chromium: [^]*No usable sandbox!\n.*last resort.*--no-sandbox/);

  await evaluateOnce(['--browser', 'google-chrome', '--no-sandbox'], 'page.url()', machine.options);
  const flags = (await machine.lastArguments()).split(/\s/).filter(flag => flag === '--no-sandbox');
  // Root gets it anyway.
  assert.equal(flags.length, process.getuid?.() === 0 ? 2 : 1);
});

test('a snap has its profile and its downloads in a folder that it can see', async t => {
  const site = await startSite(t, { '/': '<a href="/a.txt" download>Get</a>', '/a.txt': 'Text' });
  const machine = await machineWith(t, { snap: REAL });
  await symlink('snap', join(machine.home, 'bin/chromium'));
  const code = `await page.goto('${site.origin}');
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('a')]);
    await download.saveAs('saved.txt');
    await download.path()`;
  const common = join(machine.home, 'snap/chromium/common/');
  assert.ok(String(await evaluateOnce([], code, machine.options)).startsWith(common));
  assert.ok((await machine.lastArguments()).includes(`--user-data-dir=${common}`));
  assert.equal(await readFile(join(machine.home, 'saved.txt'), 'utf8'), 'Text');
});

test('a request works on a machine with no root certificates', async t => {
  const site = await startSite(t, { '/a.txt': 'Text' });
  const empty = await makeFolder(t, { 'none.pem': '' });
  const env = { SSL_CERT_FILE: join(empty, 'none.pem'), SSL_CERT_DIR: empty };
  assert.equal(await evaluateOnce([], `(await request.get('${site.origin}/a.txt')).text()`, { env }), 'Text');
});
