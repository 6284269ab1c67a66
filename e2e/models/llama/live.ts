// Goals against the real llama.cpp server. Opt in with `node --import tsx --test e2e/models/llama/live.ts`.
// Its model is too small to reach a goal, so this checks the wire and the loop's limits, and not success.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import type { GoalResult } from '../../../clients/typescript/src/generated';
import { startServer, startSite } from '../../server/harness';
import { keysOf } from '../pilot';
import { startLlama } from './server';

const MOST_STEPS = 1;

const site = await startSite({ after }, { '/': '<title>Shop</title><button>Add to cart</button>' });
const { origin, traffic } = await startLlama({ after });
const limits = ['--model-timeout', '180', '--time-limit', '180'];
const { client } = await startServer({ after }, [site.origin, ...limits], { env: keysOf('unused') });

test('llama.cpp accepts the requests, and its calls and token counts are read', async t => {
  await client.call('setModel', { model: 'openai:smol', url: `${origin}/v1` });
  const result = await client.call<GoalResult>('runGoal', { goal: 'Click "Add to cart"', maxSteps: MOST_STEPS });
  t.diagnostic(`${result.status}: ${result.summary}; requests: ${traffic.map(each => each.status).join(', ')}`);

  const accepted = traffic.filter(({ status }) => status === 200);
  for (const { response } of traffic.filter(each => !accepted.includes(each)))
    assert.match(response, /image input is not supported/);
  const total = (field: string) =>
    accepted.reduce((sum, { response }) => sum + Number(new RegExp(`"${field}":(\\d+)`).exec(response)?.[1] ?? 0), 0);
  assert.ok(
    accepted.some(({ response }) => response.includes('"tool_calls"')),
    'the model made a call',
  );
  assert.ok(result.tokens.input > 0 && result.steps.length <= MOST_STEPS);
  assert.deepEqual(result.tokens, { input: total('prompt_tokens'), output: total('completion_tokens') });
});
