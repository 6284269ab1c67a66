// `footlight goal` with a model: its flags, its output and exit codes, and that no key is written anywhere.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startSite } from '../server/harness';
import { readTree } from '../workbench/bench';
import { anthropic } from './mocks/anthropic';
import { gemini } from './mocks/gemini';
import { openai } from './mocks/openai';
import { KEY } from './mocks/server';
import { FORM } from './page';
import { keysOf, runGoalCommand } from './pilot';
import { done, observationsIn, press } from './script';

const site = await startSite({ after }, { '/': FORM });
const url = site.origin;

const everythingIn = async (folder: string) => Object.values(await readTree(folder)).join('\n');

test('it prints the steps and the tokens, leaves a report, and writes the key nowhere', async t => {
  const script = [press('Delete account', { usage: { input: 321, output: 45 } }), done('It is gone')];
  const args = ['--allow-destructive', '--no-screenshots'];
  const { status, output, mock, folder } = await runGoalCommand(t, { url, wire: gemini, script }, args, {
    FOOTLIGHT_LOG: 'debug',
  });
  assert.deepEqual([status, mock.rejections], [0, []], output.slice(-2000));
  for (const part of [/Delete account/, /It is gone/, /\b421\b.*\b55\b/]) assert.match(output, part);
  assert.match(observationsIn(mock.exchanges[1].prompt)[0], /Deleted/);
  assert.ok(mock.exchanges.every(({ prompt }) => prompt.inputs.every(input => input.images === 0)));
  const written = await everythingIn(folder);
  assert.match(written, /It is gone/);
  assert.ok(!(output + written).includes(KEY));
});

for (const wire of [openai, anthropic, gemini]) {
  test(`a bad ${wire.provider} key is named by its variable, is not tried again, and is not shown`, async t => {
    const badKey = 'key-that-is-not-accepted';
    const { status, output, mock, folder } = await runGoalCommand(t, { url, wire, script: [] }, [], keysOf(badKey));
    assert.deepEqual([status, mock.rejections.length], [1, 1], output);
    assert.ok(output.includes(wire.keyVariable), output);
    assert.ok(!(output + (await everythingIn(folder))).includes(badKey), output);
  });
}

test('a model that stalls is asked again, and the time limit ends one that never answers', async t => {
  const script = Array(20).fill(press('Count', { fault: 'stall' }));
  const { status, output, mock } = await runGoalCommand(t, { url, script }, [
    '--model-timeout',
    '1',
    '--time-limit',
    '4',
  ]);
  assert.equal(status, 1);
  assert.match(output, /time limit/i);
  assert.ok(mock.exchanges.length > 1);
  assert.doesNotMatch(mock.exchanges.at(-1).body, /Counted/);
});

test('an unknown provider is bad usage', async t => {
  const { status, stderr } = await runGoalCommand(t, { url, wire: { ...openai, provider: 'acme' }, script: [] });
  assert.equal(status, 2);
  assert.match(stderr, /openai.*gemini|gemini.*openai/);
});
