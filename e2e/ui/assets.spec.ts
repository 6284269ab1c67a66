// The console is a small download, all of it from its own server.
import { totalOf, weighAssets } from './assets';
import { expect, test } from './fixtures';

test('a first visit takes under 1 MB, and nothing from elsewhere', async ({ browser, server }) => {
  const sizes = await weighAssets(browser, server.url);
  expect([...sizes.keys()].filter(path => !path.startsWith('/'))).toEqual([]);
  for (const path of ['/footlight-frontend_bg.wasm', '/editor.js']) expect(sizes.get(path)).toBeGreaterThan(50_000);
  // That is a debug build, many times the size.
  if (process.env.FOOTLIGHT_BUNDLES) return;
  expect(totalOf(sizes), JSON.stringify([...sizes])).toBeLessThan(1_000_000);
});
