// Flows recorded on the demo shop and on real front ends replay, in Footlight and as exports under real Playwright.
import assert from 'node:assert/strict';
import { after, suite, test } from 'node:test';
import { FLOWS } from './flows';
import { Studio, type Results } from './replay';

const studio = await Studio.open({ after });

function assertAllPass(results: Results, count: number): void {
  const failures = Object.entries(results).flatMap(([name, failure]) => (failure ? [`${name}: ${failure}`] : []));
  assert.equal(failures.length, 0, failures.join('\n\n'));
  assert.equal(Object.keys(results).length, count);
}

suite('recording, with no needless hover or counted locator', { concurrency: 3 }, () => {
  for (const flow of FLOWS) {
    test(flow.name, async () => {
      const { markdown } = await studio.record(flow);
      assert.doesNotMatch(markdown, /\.(hover|nth|first|last)\(/);
    });
  }
});

test('each replays in `footlight run`', async () => assertAllPass(await studio.replay(), FLOWS.length));

test('each export passes under @playwright/test', async () =>
  assertAllPass(await studio.underPlaywright(), FLOWS.length));

test('three exports pass under pytest-playwright', async () => assertAllPass(await studio.underPytest(), 3));
