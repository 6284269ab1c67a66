// What a copy in the live view gets.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Console, startServer } from './harness';

test('the selection is read after the keys sent before it, and before those sent after it', async t => {
  const session = new Console((await startServer(t)).client);
  await session.run(`await page.setContent('<input>'); await page.locator('input').fill('Top hat')`);
  const press = (key: string) => session.call('sendInput', { type: 'keyDown', key });
  const [, , selection] = await Promise.all([
    press('Control'),
    press('a'),
    session.call('getSelectedText'),
    press('x'),
  ]);
  assert.deepEqual(selection, { text: 'Top hat' });
  assert.equal(await session.value(`page.locator('input').inputValue()`), '');
});
