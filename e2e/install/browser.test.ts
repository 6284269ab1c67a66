// `footlight install-browser`, against a mirror on this machine.
import assert from 'node:assert/strict';
import { chmod, readdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeFolder, type Owner, runCommand } from '../server/harness';
import { findChromium } from '../support/chromium';
import { runToEnd } from '../support/process';

/** Its `chrome` leaves a mark in `home`, and starts the real one. */
async function archive(owner: Owner, home: string): Promise<Buffer> {
  const program = 'chrome-linux64/chrome';
  const cwd = await makeFolder(owner, { [program]: `#!/bin/sh\n: > '${home}/ran'\nexec '${findChromium()}' "$@"\n` });
  await chmod(join(cwd, program), 0o755);
  await runToEnd('python3', ['-m', 'zipfile', '-c', 'chrome.zip', 'chrome-linux64'], { cwd });
  return readFile(join(cwd, 'chrome.zip'));
}

async function startMirror(owner: Owner, zip?: Buffer): Promise<string> {
  const Stable = { channel: 'Stable', version: '150.0.1.2', revision: '1600000' };
  const files = {
    '/chrome-for-testing/last-known-good-versions.json': JSON.stringify({ timestamp: '', channels: { Stable } }),
    '/chrome-for-testing-public/150.0.1.2/linux64/chrome-linux64.zip': zip,
  };
  const server = createServer(({ url = '' }, response) => response.writeHead(files[url] ? 200 : 404).end(files[url]));
  await new Promise<void>(resolve => server.listen(0, '127.0.0.1', resolve));
  owner.after(() => server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test('other commands find the installed browser, and a download that fails leaves it in place', async t => {
  const home = await makeFolder(t);
  const env = { XDG_CACHE_HOME: home, FOOTLIGHT_BROWSER: undefined, PATH: '/usr/bin:/bin' };
  const install = async (zip?: Buffer) =>
    runCommand(['install-browser', '--mirror', await startMirror(t, zip)], { env });

  const installed = await install(await archive(t, home));
  assert.equal(installed.stdout, `Installed Chrome for Testing 150.0.1.2 at ${home}/footlight/chrome/chrome\n`);
  for (const zip of [undefined, Buffer.from('not an archive')]) {
    const { status, stderr } = await install(zip);
    assert.equal(status, 2, stderr);
    assert.match(stderr, /The browser was not installed: \w/);
  }
  assert.deepEqual(await readdir(join(home, 'footlight')), ['chrome']);

  const { stdout, stderr } = await runCommand(['doctor'], { env, cwd: home });
  assert.match(stdout, /✓ Browser/, stderr);
  assert.ok((await readdir(home)).includes('ran'));
});

test('the error of a missing browser offers it', async () => {
  const { stderr } = await runCommand(['eval', '--browser', './no-chromium', 'page.url()']);
  assert.match(stderr, /footlight install-browser/);
});
