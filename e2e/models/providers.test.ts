// The wire formats, each against a strict mock: streaming, tools, images, errors and retries.
import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { startServer, startSite } from '../server/harness';
import { anthropic } from './mocks/anthropic';
import { azure, compatibleGemini, router, thinking } from './mocks/compatible';
import { gemini } from './mocks/gemini';
import { ollama } from './mocks/ollama';
import { llamaCpp, openai, reasoningOpenai } from './mocks/openai';
import { plainResponses, responses } from './mocks/responses';
import { DEFAULT_USAGE, KEY } from './mocks/server';
import { FORM } from './page';
import { keysOf, Pilot } from './pilot';
import { call, callOn, done, giveUp, heldBack, observationsIn, press, toldAt } from './script';

const WORDS = 'I’ll type “Zoë” 😀\nnow.';
const NAME = 'Zoë "Z" \\ 😀';

const site = await startSite({ after }, { '/': FORM });
const { server } = await startServer({ after }, [], { env: keysOf(KEY) });
const open = (t, wire, script, rest?) => Pilot.open(t, server.url, { url: site.origin, wire, script, ...rest });

for (const wire of [openai, responses, anthropic, gemini, ollama]) {
  // Most of the time goes in waiting to retry, so the tests overlap.
  describe(wire.model, { concurrency: 3 }, () => {
    test('streams its words, runs its calls, and counts its tokens', async t => {
      const typing = heldBack(
        call('browser_type', { label: 'Name', text: NAME }, { text: WORDS, usage: { input: 700, output: 30 } }),
      );
      const pilot = await open(t, wire, [
        typing.turn,
        callOn('button "Add"', 'browser_click'),
        {
          calls: [
            ...press('Count').calls,
            { name: 'browser_state', input: {} },
            { name: 'browser_screenshot', input: {} },
          ],
        },
        done('It is added ✓'),
      ]);
      const running = pilot.run('done', 'Add Zoë');
      await Promise.race([running, pilot.view('words before the call', view => view.thinking === WORDS)]).finally(
        typing.release,
      );
      const result = await running;

      assert.deepEqual(await pilot.deeds(), [`Added ${NAME}`, 'Counted 1']);
      assert.equal(result.summary, 'It is added ✓');
      assert.deepEqual(result.tokens, { input: 700 + 3 * DEFAULT_USAGE.input, output: 30 + 3 * DEFAULT_USAGE.output });
      assert.equal(result.planner, `${wire.provider}:${wire.model}`);
      assert.equal(result.steps[1].code, "await page.getByRole('button', { name: 'Add' }).click();");
      const [first, , , last] = pilot.mock.exchanges.map(each => each.prompt);
      assert.match(first.inputs[0].text, /Add Zoë/);
      assert.ok(first.system && first.tools.includes('browser_click'));
      assert.match(observationsIn(last).at(-1), /Counted 1/);
      assert.ok(
        last.inputs.some(input => input.images),
        'the screenshot reaches the model',
      );
    });

    test('waits as long as a 429 asks, and tries again after a server error', async t => {
      const overloaded = wire === anthropic ? 529 : 503;
      const pilot = await open(t, wire, [
        { status: 429, retryAfter: 2 },
        press('Count'),
        { status: 500 },
        press('Add'),
        { status: overloaded },
        done(),
      ]);
      await pilot.run();
      const [refused, retried] = pilot.mock.exchanges;
      assert.ok(retried.arrivedAt - refused.arrivedAt >= 2000, 'it came back too soon');
      assert.equal(retried.body, refused.body);
    });

    test('runs no call from a stream that breaks off', async t => {
      const attempts = ['error', 'hangUp', 'earlyEnd'].flatMap(fault => [press('Add', { fault }), press('Count')]);
      const pilot = await open(t, wire, [...attempts, done()]);
      await pilot.run();
      assert.deepEqual(await pilot.deeds(), ['Counted 0', 'Counted 1', 'Counted 2']);
    });

    test('runs no call that is cut off or malformed', async t => {
      const pilot = await open(t, wire, [
        call('browser_click', '{"role":"button","name":"Add', { fault: 'cutOff' }),
        press('Count'),
        call('browser_click', '{"role":"button","name":"Add",}'),
        press('Count'),
        press('Add', { fault: 'cutOff' }),
        press('Nothing'),
        done(),
      ]);
      await pilot.run();
      assert.deepEqual(await pilot.deeds(), ['Counted 0', 'Counted 1']);
    });

    test('goes on after a reply with no call, or with nothing at all', async t => {
      const pilot = await open(t, wire, [{ text: 'Let me think.' }, press('Count'), {}, done()]);
      assert.equal((await pilot.run()).steps.length, 1);
    });

    test('names a model that does not exist, and does not ask again', async t => {
      const pilot = await open(t, wire, [], { model: 'no-such-model' });
      const { status, summary } = await pilot.attempt();
      assert.deepEqual([status, pilot.mock.rejections.length], ['failed', 1]);
      assert.match(summary, /no-such-model/);
    });

    test('says why it gave up when the errors go on', async t => {
      const pilot = await open(t, wire, Array(20).fill({ status: 429, retryAfter: 0, message: 'Slow down, please.' }));
      assert.match((await pilot.run('failed')).summary, /Slow down, please/);
      assert.ok(pilot.mock.exchanges.length > 1);
    });
  });
}

describe("each server's own rules", { concurrency: 3 }, () => {
  for (const [name, wire, reason] of [
    ['a model that reads no images is asked again without them', llamaCpp, /image input/],
    ['so it is when a router says that with a 404, and its reasoning details go back', router, /image input/],
    ['a model that takes tools only with its reasoning off is asked again so', reasoningOpenai, /reasoning_effort/],
    ['a thinking model keeps its name, is not forced to call, and gets its reasoning back', thinking, /tool_choice/],
    ['a model that does not reason is not asked for its reasoning again', plainResponses, /Encrypted/],
    ["Gemini's compatible API gets its signatures back", compatibleGemini, /^$/],
    ["Azure's address keeps its query", azure, /^$/],
  ]) {
    test(name, async t => {
      const twoCalls = { calls: [...press('Count').calls, ...press('Add').calls] };
      const pilot = await open(t, wire, [call('browser_screenshot'), twoCalls, done()]);
      const { status, summary } = await pilot.attempt();
      assert.equal(status, 'done', summary);
      assert.deepEqual(await pilot.deeds(), ['Counted 0', 'Added ']);
      assert.ok(pilot.mock.rejections.length <= 1, 'the lesson is kept');
      for (const rejection of pilot.mock.rejections) assert.match(rejection, reason);
    });
  }

  test('Ollama has room for the whole conversation, and the goal in its system message', async t => {
    const pilot = await open(t, ollama, [press('Count', { text: 'Well. '.repeat(4000) }), done()]);
    await pilot.run('done', 'Count the hats');
    const { system, inputs } = pilot.mock.exchanges[1].prompt;
    assert.match(system, /Count the hats/);
    assert.match(inputs[0].text, /Count the hats/);
  });

  test('the Responses API gets its encrypted reasoning back', async t => {
    const pilot = await open(t, responses, [press('Count'), done()]);
    await pilot.run();
    assert.match(pilot.mock.exchanges[1].body, /"encrypted_content":"sealed-\d+"/);
  });

  test('Anthropic is asked to cache all that the next request starts with', async t => {
    const pilot = await open(t, anthropic, [press('Count'), press('Count'), done()]);
    await pilot.run();
    const [, marked, next] = pilot.mock.exchanges.map(({ body }) => JSON.parse(body));
    const end = marked.messages.findLastIndex(message => JSON.stringify(message).includes('cache_control')) + 1;
    const start = ({ tools, system, messages }) =>
      JSON.stringify([tools, system, messages.slice(0, end)], (key, it) => (key === 'cache_control' ? undefined : it));
    assert.ok(end > 1 && marked.system[0].cache_control);
    assert.equal(start(next), start(marked));
  });

  test('an overloaded server is waited for longer than a broken one', async t => {
    const fails = (status: number) => [...Array(5).fill({ status, retryAfter: 0 }), done()];
    await (await open(t, anthropic, fails(529))).run();
    await (await open(t, openai, fails(503))).run();
    assert.match((await (await open(t, openai, fails(500))).run('failed')).summary, /tried 4 times/);
  });

  test("Gemini's reason for a block is given, and it is not asked again", async t => {
    const pilot = await open(t, gemini, [{ fault: 'blocked' }]);
    assert.match((await pilot.run('failed')).summary, /has blocked the prompt: PROHIBITED_CONTENT/);
  });

  test("a 403's own words are given, without the key", async t => {
    const pilot = await open(t, openai, [{ status: 403, message: `Your region is not supported for ${KEY}` }]);
    assert.match((await pilot.run('failed')).summary, /HTTP 403\): Your region is not supported for \[key\]/);
  });

  test('a server that is not there is named', async t => {
    const pilot = await open(t, ollama, []);
    await pilot.mock.close();
    assert.ok((await pilot.run('failed')).summary.includes(new URL(pilot.mock.url).host));
  });

  test('a call that the tools do not allow goes back to the model', async t => {
    const pilot = await open(t, openai, [
      call('browser_evaluate', { code: 'note("Ran")' }),
      press('Count'),
      call('browser_type', { label: 'Name' }),
      press('Count'),
      call('browser_click', { ref: 'e999' }),
      giveUp,
    ]);
    assert.equal((await pilot.run('failed')).steps.length, 2);
    assert.match(toldAt(pilot.mock, 1), /browser_evaluate/);
    assert.match(toldAt(pilot.mock, 3), /text/);
    assert.match(toldAt(pilot.mock, 5), /e999/);
  });
});
