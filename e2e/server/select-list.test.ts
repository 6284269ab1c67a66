// The keys that open a select's list open ours, since the browser's own is not in the picture.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { eventually } from '../support/deadline';
import { Bench } from '../workbench/bench';
import { startServer, startSite } from './harness';

interface ListPrompt {
  id: number;
  type: string;
  options: { label: string; selected: boolean }[];
}

const site = await startSite(
  { after },
  { '/': '<select><option>France<option selected>Germany<option>Yemen</select>' },
);
const { server } = await startServer({ after }, [site.origin]);

for (const key of ['ArrowDown', 'ArrowUp']) {
  test(`Alt+${key} opens the list, and chooses nothing`, async t => {
    const bench = await Bench.watch(t, server.url);
    const value = () => bench.value(`locator('select').inputValue()`);
    await bench.run(`await page.goto('/'); await locator('select').focus()`);
    for (const each of ['Alt', key]) await bench.call('sendInput', { type: 'keyDown', key: each });
    for (const each of [key, 'Alt']) await bench.call('sendInput', { type: 'keyUp', key: each });
    const shown = () => bench.events.find(({ params }) => params.prompt)?.params.prompt as ListPrompt;
    const { id, type, options } = await eventually('list', shown);
    assert.deepEqual(
      [type, options.find(({ selected }) => selected)?.label, await value()],
      ['select', 'Germany', 'Germany'],
    );
    await bench.call('answerPrompt', { id, accept: true, index: 0 });
    assert.equal(await value(), 'France');
  });
}
