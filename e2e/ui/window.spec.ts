// The window as a whole: the status bar, the connection, the examples, themes, splitters and the keyboard.
import type { Locator, Page, WebSocketRoute } from '@playwright/test';
import examples from '../../assets/examples.json' with { type: 'json' };
import { boxOf, centreOf, ConsoleUi } from './console-ui';
import { expect, test } from './fixtures';

const FAILING_EXAMPLE = 'See why a locator fails';

test('the status bar names the session, test, browser and mode, and the bars fit a small window', async ({
  ui,
  page,
}) => {
  const facts = [/^Session: \S+/, 'Test: none', 'Browser: connected', 'Mode: console'];
  await expect(ui.statusBar.locator('> span')).toHaveText(facts);

  await page.setViewportSize({ width: 1024, height: 720 });
  for (const control of [ui.button('Record'), ui.button('Switch theme'), ui.tab('Inspect'), ui.button('Clear')]) {
    await expect(control).toBeInViewport({ ratio: 1 });
  }
  expect((await boxOf(ui.address)).width).toBeGreaterThan(200);
});

test('a lost socket shows, reconnects by itself, and catches up', async ({ sharedPage, shop }) => {
  // A tab of its own, since a socket's route cannot be removed.
  const page = await sharedPage.context().newPage();
  const ui = new ConsoleUi(page, shop);
  let socket: WebSocketRoute | undefined;
  let isDown = false;
  await page.routeWebSocket('**/ws', route => {
    if (isDown) return route.close();
    socket = route;
    route.connectToServer();
  });
  await ui.open();
  isDown = true;
  await socket?.close();
  await expect(page.getByRole('alert')).toContainText('Connection lost');
  await expect(ui.statusBar).toContainText('reconnecting');

  await shop.open('/login');
  isDown = false;
  await expect(page.getByRole('alert')).toBeHidden();
  await expect(ui.statusBar).toContainText('Browser: connected');
  await expect(ui.entries).toContainText([`page.goto('/login')`]);
  await expect(ui.address).toHaveValue(/\/login$/);
  await ui.run('6 * 7');
  await expect(ui.value).toHaveText('42');
  await page.close();
});

test('the examples give way to the log, can be brought back, and each runs', async ({ ui, page }) => {
  const list = page.getByRole('region', { name: 'Examples' }).getByRole('listitem');
  await expect(list).toHaveCount(examples.length);
  await ui.run('1 + 1');
  await expect(list).toHaveCount(0);

  for (const [index, { title, code }] of examples.entries()) {
    await test.step(title, async () => {
      if ((await list.count()) === 0) await ui.button('Examples').click();
      await list.getByRole('button', { name: title }).click();
      await expect(ui.entries).toHaveCount(index + 2);
      await ui.finished();
      await expect(ui.entries.first()).toHaveAttribute('data-status', title === FAILING_EXAMPLE ? 'error' : 'done');
      if (title !== FAILING_EXAMPLE) return;
      await ui.error.getByRole('group', { name: 'Suggested fixes' }).getByRole('button').first().click();
      await ui.expectCode(code.replace(`'link'`, `'button'`));
    });
  }
});

test('the theme follows the system until one is chosen, which is then kept', async ({ ui, page }) => {
  const isDark = () =>
    page.locator('body').evaluate(body => Number(/\d+/.exec(getComputedStyle(body).backgroundColor)) < 128);
  await expect.poll(isDark).toBe(false);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(isDark).toBe(true);
  await ui.button('Switch theme').click();
  await expect.poll(isDark).toBe(false);
  await ui.open();
  await expect.poll(isDark).toBe(false);
  await ui.button('Switch theme').click();
  await expect.poll(isDark).toBe(true);
});

test('the splitters take a drag and the arrow keys, and are kept', async ({ ui, page }) => {
  const sizes = async () => ({
    x: Math.round((await boxOf(page.locator('.side-panel'))).width),
    y: Math.round((await boxOf(page.locator('.console'))).height),
  });
  const expected = await sizes();
  for (const [name, axis, key] of [
    ['Resize side panel', 'x', 'ArrowLeft'],
    ['Resize console', 'y', 'ArrowUp'],
  ] as const) {
    const splitter = page.getByRole('separator', { name });
    const from = centreOf(await boxOf(splitter));
    const to = { ...from, [axis]: from[axis] - 100 };
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 2 });
    await page.mouse.up();
    expected[axis] += 100;
    await expect.poll(sizes).toEqual(expected);
    await splitter.press(key);
    expected[axis] += 24;
    await expect.poll(sizes).toEqual(expected);
  }
  await ui.open();
  await expect.poll(sizes).toEqual(expected);
});

async function tabTo(page: Page, target: Locator, key: 'Tab' | 'Shift+Tab'): Promise<void> {
  await expect(target).toBeVisible();
  const hasFocus = () => target.evaluate(element => element === document.activeElement);
  for (let presses = 0; presses < 30 && !(await hasFocus()); presses++) await page.keyboard.press(key);
  await expect(target).toBeFocused();
}

test('the keyboard alone runs code, opens the log, and picks an element', async ({ ui, page, shop }) => {
  await page.keyboard.type('6 * 7;\n');
  await tabTo(page, ui.button('Copy result'), 'Tab');
  await page.keyboard.press('Enter');
  await ui.expectCopied('42');

  await tabTo(page, ui.entries.locator('summary'), 'Shift+Tab');
  await page.keyboard.press('Enter');
  await expect(ui.entries.locator('.entry-value')).toHaveText('42');

  await tabTo(page, ui.tab('Call log'), 'Shift+Tab');
  await page.keyboard.press('ArrowLeft');
  await tabTo(page, page.getByRole('searchbox'), 'Tab');
  await page.keyboard.type('link reviews');
  const rows = page.getByRole('treeitem');
  await expect(rows.last()).toHaveText(/^link "Reviews"/);
  await tabTo(page, rows.first(), 'Tab');
  for (let row = 1; row < (await rows.count()); row++) await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await tabTo(
    page,
    page.getByRole('list', { name: 'Locators' }).getByRole('button', { name: 'Use' }).last(),
    'Shift+Tab',
  );
  await page.keyboard.press('Enter');
  await page.keyboard.type('.click();\n');
  await shop.poll('page.url()').toMatch(/\/reviews$/);
});
