// `--mcp-server`: a model uses another server's tools in place of Footlight's own.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { connect } from '../../clients/typescript/src';
import { anthropic } from '../models/mocks/anthropic';
import { gemini } from '../models/mocks/gemini';
import { openai } from '../models/mocks/openai';
import { FORM } from '../models/page';
import { runGoalCommand } from '../models/pilot';
import { call, done, giveUp, press } from '../models/script';
import { makeFolder, runCommand, startSite } from '../server/harness';
import { eventually } from '../support/deadline';
import { listProcesses } from '../support/process';
import { BINARY, launch } from '../support/product';
import { inPage } from './harness';

const site = await startSite({ after }, { '/': FORM });
const NOTES = fileURLToPath(new URL('notes-server.ts', import.meta.url));
const toldAt = (mock, index) => mock.exchanges[index].prompt.inputs.map(({ text }) => text).join('\n');

async function runWithNotes(t, flight, args = [], env = {}) {
  const file = join(await makeFolder(t), 'the calls');
  const command = [process.execPath, '--import', import.meta.resolve('tsx'), NOTES, file].map(word => `"${word}"`);
  const result = await runGoalCommand(t, flight, ['--mcp-server', command.join(' '), ...args], env);
  assert.deepEqual(result.mock.rejections, []);
  const lines = (await readFile(file, 'utf8')).trim().split('\n');
  const [pid, ...calls] = lines.map(line => JSON.parse(line));
  await eventually('end of the server', () => listProcesses().every(each => each.pid !== pid));
  return { ...result, calls };
}

for (const wire of [openai, anthropic, gemini]) {
  test(`${wire.provider} is offered a command's tools, and gets their results and failures`, async t => {
    const script = [call('jam', { why: 'paper' }), call('browser_back'), call('write', { text: 'Milk' }), done()];
    const { status, output, mock, calls } = await runWithNotes(t, { wire, script });
    assert.equal(status, 0, output);
    const offered = mock.exchanges[0].prompt.tools.sort();
    assert.deepEqual(offered, ['ask_user', 'delete_note', 'done', 'give_up', 'jam', 'open', 'quit', 'write']);
    assert.deepEqual(calls, [
      ['jam', { why: 'paper' }],
      ['write', { text: 'Milk' }],
    ]);
    assert.match(toldAt(mock, 1), /Did jam/);
    assert.match(toldAt(mock, 2), /no tool named "browser_back"/);
    assert.match(toldAt(mock, 3), /Did write with \{"text":"Milk"\}/);
  });
}

test('a server of only the newest protocol is used, and its structured content is read', async t => {
  const server = fileURLToPath(new URL('newest-server.ts', import.meta.url));
  const command = `"${process.execPath}" --import "${import.meta.resolve('tsx')}" "${server}"`;
  const { status, output, mock } = await runGoalCommand(t, { script: [call('stock'), done()] }, [
    '--mcp-server',
    command,
  ]);
  assert.equal(status, 0, output);
  assert.match(toldAt(mock, 1), /\{"hats":7\}/);
});

test('the guards judge the arguments, and a server that dies fails its call', async t => {
  const script = [
    call('open', { url: site.other }),
    call('delete_note', { title: 'Milk' }),
    call('open', { url: site.origin }),
    call('quit'),
    giveUp,
  ];
  const { status, mock, calls } = await runWithNotes(t, { url: site.origin, script });
  assert.equal(status, 1);
  assert.deepEqual(calls, [
    ['open', { url: site.origin }],
    ['quit', {}],
  ]);
  assert.match(toldAt(mock, 1), /--allow-origin/);
  assert.match(toldAt(mock, 2), /--allow-destructive/);
  assert.match(toldAt(mock, 4), /quit: /);
});

test('a second Footlight serves by its URL and token, and the steps are saved with its code', async t => {
  const other = await launch(BINARY, [site.origin, '--token', 'let-me-in']);
  t.after(other.stop);
  const type = (label, text) => call('browser_type', { label, text });
  const script = [call('browser_navigate', { url: site.origin }), type('Name', 'Ann'), press('Add'), done()];
  const args = ['--mcp-server', `${other.url}/mcp`, '--save', 'add.md'];
  const env = { FOOTLIGHT_MCP_SERVER_TOKEN: 'let-me-in' };
  const { status, output, mock, folder } = await runGoalCommand(t, { url: site.origin, script }, args, env);
  assert.deepEqual([status, mock.rejections], [0, []], output);
  assert.match(toldAt(mock, 3), /Added Ann/);
  const agent = await connect(other.url, { token: 'let-me-in' });
  t.after(() => agent.close());
  assert.deepEqual(await inPage(agent, 'done'), ['Added Ann']);
  assert.match(await readFile(join(folder, 'add.md'), 'utf8'), /fill\('Ann'\)[^]*'Add' \}\)\.click/);
  const run = await runCommand(['run', 'add.md'], { cwd: folder });
  assert.equal(run.status, 0, run.stdout);
});

test('a server that cannot be used is named without its key, and the model is not asked', async t => {
  for (const server of ['no-such-program --key s3cret-key', `${site.origin}/mcp?key=s3cret-key`]) {
    const { status, output, mock } = await runGoalCommand(t, { script: [] }, ['--mcp-server', server]);
    assert.notEqual(status, 0);
    assert.match(output, /MCP server (no-such-program|http:\S+) cannot be used/);
    assert.doesNotMatch(output, /s3cret-key/);
    assert.deepEqual(mock.exchanges, []);
  }
  const { status, stderr } = await runCommand(['goal', '--mcp-server', 'any', 'click Add'], {
    cwd: await makeFolder(t),
  });
  assert.equal(status, 2);
  assert.match(stderr, /--model/);
});
