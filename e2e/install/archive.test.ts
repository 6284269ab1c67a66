// The archive of scripts/release, installed as docs/install.md says.
import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { blockWith, ROOT } from '../docs/pages';
import { makeFolder, runCommand } from '../server/harness';
import { runToEnd } from '../support/process';
import { BINARY } from '../support/product';
import { checkInstalled } from './installed';

const cwd = await makeFolder({ after });
const dist = join(cwd, 'new folder');
const packed = await runToEnd(join(ROOT, 'scripts/release'), [basename(dist)], { cwd, env: { FOOTLIGHT_BIN: BINARY } });
assert.equal(packed.status, 0, packed.stderr);
const archive = packed.stdout.trim();
const files = await readdir(dist);
const steps = blockWith('docs/install.md', 'tar -xzf');
const installed = await runToEnd('bash', ['-ec', steps], { cwd: dist, env: { HOME: cwd } });
assert.equal(installed.status, 0, installed.stdout + installed.stderr);
const unpacked = join(dist, basename(archive, '.tar.gz'));

test('it is named by version and target, and its SHA-256 is beside it', async () => {
  const version = (await runCommand(['--version'])).stdout.trim().replace(' ', '-');
  assert.match(basename(archive), new RegExp(`^${version}-\\w+-\\w+\\.tar\\.gz$`));
  assert.deepEqual(files, [basename(archive), `${basename(archive)}.sha256`]);
  assert.equal(installed.stdout, `${basename(archive)}: OK\n`);
});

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
  checkInstalled(t, join(cwd, '.local/bin/footlight')));
