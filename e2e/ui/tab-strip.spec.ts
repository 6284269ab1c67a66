// The browser's tabs stay where they are under the pointer.
import { expect, test } from './fixtures';

test('in a small window, no tab moves with the focus or the choice of tab', async ({ ui, page, shop }) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  const titles = page.locator('.page-tab-title');
  const places = () =>
    page.locator('.tab-strip .icon-button').evaluateAll(all => all.map(button => button.getBoundingClientRect().x));
  for (const count of [3, 5]) {
    await shop.run(`for (const path of ['/login', '/help']) await (await context.newPage()).goto(path)`);
    await expect(titles).toHaveCount(count);
    await expect(ui.button('New tab')).toBeInViewport({ ratio: 1 });
    const before = await places();
    for (const title of [titles.nth(1), titles.last(), titles.first()]) {
      await ui.picture.click({ position: { x: 2, y: 200 } });
      await expect(page.getByText('twice to leave the page')).toBeInViewport({ ratio: 1 });
      expect(await places()).toEqual(before);
      await title.click();
      await expect(title).toHaveAttribute('aria-current', 'true');
      expect(await places()).toEqual(before);
    }
  }
});

test('the strip scrolls to the tab in view', async ({ ui, page, shop }) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  await shop.run(`for (let tabs = 1; tabs < 8; tabs++) await context.newPage()`);
  await ui.button('New tab').click();
  const tabs = page.getByRole('list', { name: 'Browser tabs' }).getByRole('listitem');
  await expect(tabs).toHaveCount(9);
  await expect(tabs.last()).toBeInViewport({ ratio: 0.95 });
  await expect(tabs.first()).not.toBeInViewport();
});
