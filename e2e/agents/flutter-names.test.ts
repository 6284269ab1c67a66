// The selectors' widget names, on the real Flutter app of e2e/flutter.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openKitchen } from '../flutter/kitchen';

test("an app's own type names one button, a dropdown is found, and attrs leave out Flutter's bookkeeping", async t => {
  const { console: session } = await openKitchen(t, 'canvaskit');
  await session.call('waitForElement', { selector: 'key=save' });
  const list = async (selector: string) => (await session.call('listElements', { selector })).elements;
  const keysOf = async (selector: string) => (await list(selector)).map(({ key }) => key);
  assert.deepEqual(await keysOf('type=PrimaryButton'), ['save']);
  assert.deepEqual(await keysOf('type=Dropdown'), ['plan']);
  assert.deepEqual(await keysOf('ElevatedButton[text="Save"]'), ['save']);
  const names = (await list('visible=true')).flatMap(({ attrs }) => Object.keys(attrs));
  assert.deepEqual(
    names.filter(name => /^flt-|^id$|semantics/.test(name)),
    [],
  );
});
