// `footlight doctor`, when all is well and when each part is not.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { anthropic } from '../models/mocks/anthropic';
import { KEY, startMock, type Turn } from '../models/mocks/server';
import { keysOf } from '../models/pilot';
import { done } from '../models/script';
import { makeFolder, type Owner, runCommand } from '../server/harness';

/** `marks` are the lines' beginnings, such as `✓ Browser`. */
async function doctor(owner: Owner, args: string[], files: Record<string, string> = {}, key = KEY) {
  const cwd = await makeFolder(owner, files);
  const { status, stdout, stderr } = await runCommand(['doctor', ...args], { cwd, env: keysOf(key) });
  return { status, output: stdout + stderr, marks: stdout.match(/^[✓✗] [\w ]+/gm)?.join(', ') };
}

async function withModel(owner: Owner, script: Turn[]) {
  const mock = await startMock(anthropic, script);
  owner.after(mock.close);
  return { mock, args: ['--model', `anthropic:${anthropic.model}`, '--model-url', mock.url] };
}

test('with a browser and no model, all is well', async t => {
  const { status, marks, output } = await doctor(t, []);
  assert.deepEqual([status, marks], [0, '✓ Browser, ✓ Data folder, ✓ Model'], output);
  assert.match(output, /Browser: version \d+[^]*built-in planner/);
});

test('a missing browser gets its remedy, and the other checks go on', async t => {
  const { status, marks, output } = await doctor(t, ['--browser', './no-chromium']);
  assert.deepEqual([status, marks], [2, '✗ Browser, ✓ Data folder, ✓ Model'], output);
  assert.match(output, /no-chromium.*Install.*--browser/);
});

test('a model is asked once, and a sound plugin is loaded', async t => {
  const { mock, args } = await withModel(t, [done('ready')]);
  const files = { 'footlight.toml': 'plugins = ["sound.ts"]', 'sound.ts': 'export default { onStep() {} };' };
  const { status, marks, output } = await doctor(t, args, files);
  assert.deepEqual([status, marks], [0, '✓ Browser, ✓ Data folder, ✓ Model, ✓ Plugins'], output);
  assert.deepEqual([mock.exchanges.length, mock.rejections], [1, []]);
});

test('a refused key is named by its variable, and is not shown', async t => {
  const { status, marks, output } = await doctor(t, (await withModel(t, [])).args, {}, 'key-that-is-refused');
  assert.deepEqual([status, marks], [2, '✓ Browser, ✓ Data folder, ✗ Model'], output);
  assert.match(output, /ANTHROPIC_API_KEY/);
  assert.doesNotMatch(output, /key-that-is-refused/);
});

test('a broken plugin, a blocked data folder and a model that calls no tool are all told of', async t => {
  const { args } = await withModel(t, [{ text: 'Ready.' }]);
  const files = {
    'footlight.toml': 'plugins = ["broken.ts"]\ndata-dir = "a-file"',
    'broken.ts': 'throw new Error("no such table");',
    'a-file': '',
  };
  const { status, marks, output } = await doctor(t, args, files);
  assert.deepEqual([status, marks], [2, '✓ Browser, ✗ Data folder, ✗ Model, ✗ Plugins'], output);
  assert.match(output, /a-file[^]*called no tool[^]*broken\.ts[^]*no such table/);
});
