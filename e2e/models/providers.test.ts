// The three wire formats, each against a strict mock: streaming, tools, images, errors and retries.
import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { startServer, startSite } from '../server/harness';
import { anthropic } from './mocks/anthropic';
import { gemini } from './mocks/gemini';
import { llamaCpp, ollama, openai, reasoningOpenai } from './mocks/openai';
import { DEFAULT_USAGE, KEY } from './mocks/server';
import { FORM } from './page';
import { keysOf, Pilot } from './pilot';
import { call, callOn, done, giveUp, heldBack, observationsIn, press, toldAt } from './script';

const WORDS = 'I’ll type “Zoë” 😀\nnow.';
const NAME = 'Zoë "Z" \\ 😀';

const site = await startSite({ after }, { '/': FORM });
const { server } = await startServer({ after }, [], { env: keysOf(KEY) });
const open = (t, wire, script, rest?) => Pilot.open(t, server.url, { url: site.origin, wire, script, ...rest });

for (const wire of [openai, anthropic, gemini]) {
  // Most of the time goes in waiting to retry, so the tests overlap.
  describe(wire.provider, { concurrency: 3 }, () => {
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

describe('other servers of chat completions', { concurrency: 3 }, () => {
  test('Ollama sends each call whole', async t => {
    const pilot = await open(t, ollama, [
      call('browser_click', '{"role":'),
      { calls: [...press('Count').calls, ...press('Add').calls] },
      done(),
    ]);
    assert.deepEqual((await pilot.run()).tokens, { input: 3 * DEFAULT_USAGE.input, output: 3 * DEFAULT_USAGE.output });
    assert.deepEqual(await pilot.deeds(), ['Counted 0', 'Added ']);
  });

  for (const [name, wire, reason] of [
    ['a model that reads no images is asked again without them', llamaCpp, /image input/],
    ['a model that takes tools only with its reasoning off is asked again so', reasoningOpenai, /reasoning_effort/],
  ]) {
    test(name, async t => {
      const pilot = await open(t, wire, [call('browser_screenshot'), press('Count'), done()]);
      const { status, summary } = await pilot.attempt();
      assert.equal(status, 'done', summary);
      assert.ok(pilot.mock.rejections.length <= 1, 'the lesson is kept');
      for (const rejection of pilot.mock.rejections) assert.match(rejection, reason);
    });
  }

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
