// The two clients, each installed as a user would install it, and then run against the server and its demo shop.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { copyFile, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { makeFolder, type Owner, startSite } from '../server/harness';
import { withDeadline } from '../support/deadline';
import { supervise } from '../support/process';
import { BINARY, connect, launch } from '../support/product';

const TOKEN = 'let-me-in';
const inRepository = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const run = (cwd: string, program: string, ...args: string[]) =>
  promisify(execFile)(program, args, { cwd, timeout: 300_000 }).catch(({ stdout, stderr }) =>
    assert.fail(`${program} ${args.join(' ')}\n${stdout}${stderr}`),
  );

const playground = await startSite(
  { after },
  {
    '/': `<button hidden>Unseen</button><button onclick="out.textContent = prompt()">Say "hi" &amp; 'bye' | [x] \\</button>
    <button onclick="throw new Error('Boom')">Throw</button><p role="status" id="out">Ready</p><p data-testid="pad">Pad</p>`,
  },
);

/** Runs a script of users/, and takes the server away from it when it asks. */
async function tour(owner: Owner, cwd: string, program: string, ...args: string[]) {
  const server = await launch(BINARY, ['--token', TOKEN]);
  owner.after(server.stop);
  const client = await connect(server.url, { headers: { authorization: `Bearer ${TOKEN}` } });
  const { shopUrl } = await client.call('watch');
  await client.stop();

  const env = { ...process.env, TOKEN };
  const script = supervise(
    spawn(program, [...args, server.url, shopUrl, playground.origin], { cwd, env, detached: true }),
  );
  owner.after(script.stop);
  await script.waitForOutput('stdout', /Waiting for the server to go/);
  // With no time to answer what is pending.
  process.kill(server.pid, 'SIGKILL');
  assert.deepEqual([await withDeadline(script.exited, 60_000, 'end of the script'), script.output.stderr], [0, '']);
}

test('the TypeScript client, packed and installed, with its declarations', async t => {
  const folder = await makeFolder(t, { 'package.json': '{}' });
  await run(inRepository('clients/typescript'), 'npm', 'pack', '--pack-destination', folder);
  const packed = (await readdir(folder)).find(name => name.endsWith('.tgz'));
  await run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', `./${packed}`);
  await copyFile(inRepository('e2e/agents/users/tour.mts'), join(folder, 'tour.mts'));
  const tsc = [inRepository('node_modules/typescript/bin/tsc'), '--strict', '--module', 'nodenext', '--lib', 'es2022'];
  await run(
    folder,
    process.execPath,
    ...tsc,
    '--typeRoots',
    inRepository('node_modules/@types'),
    '--types',
    'node',
    'tour.mts',
  );
  await tour(t, folder, process.execPath, 'tour.mjs');
});

test('the Python client, installed in an environment of its own', async t => {
  const folder = await makeFolder(t);
  const python = join(folder, 'env', 'bin', 'python');
  await run(folder, 'python3', '-m', 'venv', 'env');
  await run(folder, python, '-m', 'pip', 'install', '--quiet', inRepository('clients/python'));
  await tour(t, folder, python, '-W', 'error', inRepository('e2e/agents/users/tour.py'));
});
