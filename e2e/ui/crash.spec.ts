// After a crash, the live view says what was lost and offers the ways back.
import { killChromium } from '../faults/support';
import { audit } from './audit';
import type { ConsoleUi } from './console-ui';
import { expect, test } from './fixtures';

const offer = ({ page }: ConsoleUi) => page.getByRole('status', { name: 'Lost page' });

test('a dead browser is replaced, at the page that was lost or at a checkpoint', async ({ ui, page, shop, server }) => {
  await shop.openWithHatInCart('/cart');
  await shop.client.call('saveCheckpoint', { name: 'One hat' });
  await shop.open('/reviews');
  killChromium(server.pid, 'browser');
  await expect(page.getByRole('heading', { name: 'The browser has gone' })).toBeVisible();
  await expect(offer(ui)).toContainText('/reviews');
  await audit(page, 'browser gone');
  await ui.button('Return to it').click();
  await expect(ui.address).toHaveValue(/\/reviews$/);
  await expect(offer(ui)).toBeHidden();
  await expect(ui.statusBar).toContainText('Browser: connected');
  expect(await shop.cartCount()).toBe('0');

  killChromium(server.pid, 'browser');
  await ui.button('Restore “One hat”').click();
  await expect(ui.address).toHaveValue(/\/cart$/);
  await expect(offer(ui)).toBeHidden();
  expect(await shop.cartCount()).toBe('1');
  await shop.client.call('deleteCheckpoint', { name: 'One hat' });
});

test('a crashed page is offered again, and the offer can be dismissed', async ({ ui, page, shop, server }) => {
  await shop.openWithHatInCart('/reviews');
  killChromium(server.pid, 'renderers');
  await expect(offer(ui)).toContainText('/reviews');
  await audit(page, 'page crashed');
  await ui.button('Return to it').click();
  await expect(offer(ui)).toBeHidden();
  expect(await shop.cartCount()).toBe('1');

  killChromium(server.pid, 'renderers');
  await ui.button('Dismiss').click();
  await expect(offer(ui)).toBeHidden();
  await ui.enter('Address', '/');
  await expect(page.getByRole('list', { name: 'Browser tabs' })).toHaveText(/^Prop Shop/);

  // Dismissing one offer does not silence the next, even for the same page.
  await shop.open('/reviews');
  killChromium(server.pid, 'renderers');
  await expect(offer(ui)).toContainText('/reviews');
});
