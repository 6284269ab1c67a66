// A double click counts once, whatever its first press has put under the pointer, unless it is meant to count twice.
import type { Locator, Page } from '@playwright/test';
import { boxOf, centreOf, type ConsoleUi } from './console-ui';
import { expect, test } from './fixtures';
import { showPage } from './scenes';

const ENDLESS = `await page.getByText('Never there').click({ timeout: 0 })`;
/** A page that is one big button, and whose title lists what it has heard. */
const LISTENER = `<title>Heard:</title>
  <script>for (const type of ['click', 'dblclick']) addEventListener(type, () => (document.title += ' ' + type))</script>
  <button style="position: fixed; inset: 0; width: 100%; height: 100%">Trapdoor</button>`;

/** A double click where the pointer is, so slow that `changed` comes true between its presses. */
async function pressTwice({ mouse }: Page, changed: () => Promise<unknown>): Promise<void> {
  await mouse.down();
  await mouse.up();
  await changed();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

async function slowDoubleClick(target: Locator, changed: () => Promise<unknown>): Promise<void> {
  await target.hover();
  await pressTwice(target.page(), changed);
}

/** An entry follows all that the window has sent before it, so its result shows that nothing more is to come. */
async function expectValue(ui: ConsoleUi, code: string, value: string): Promise<void> {
  await ui.run(code);
  await expect(ui.value).toHaveText(value);
}

test('on Run it does not stop the entry, and on Stop it does not run it again', async ({ ui }) => {
  await ui.paste(ENDLESS);
  const isRunning = () => expect(ui.entries.first()).toHaveAttribute('data-status', 'running');
  await slowDoubleClick(ui.runButton, isRunning);
  await slowDoubleClick(ui.stopButton, () => ui.finished());
  await expect(ui.error.getByRole('heading')).toHaveText('CANCELLED');
  await ui.runButton.dblclick();
  await isRunning();
  await ui.stopButton.dblclick();
  await ui.finished();

  await ui.paste('6 * 7');
  await slowDoubleClick(ui.runButton, () => expect(ui.value).toHaveText('42'));
  await expectValue(ui, '1 + 1', '2');
  await expect(ui.entries.locator('.entry-code')).toHaveText(['1 + 1', '6 * 7', ENDLESS, ENDLESS]);
});

test('it deletes one step or one checkpoint, and undoes twice', async ({ ui, page, shop }) => {
  await shop.addSteps({ One: '1;', Two: '2;', Three: '3;', Four: '4;' });
  await ui.tab('Test').click();
  const remove = ui.test.step(1).getByRole('button', { name: 'Delete' });
  await ui.test.step(1).hover();
  await slowDoubleClick(remove, () => expect(ui.test.steps).toHaveCount(3));
  await remove.dblclick();
  await expectValue(ui, '1 + 1', '2');
  await expect(ui.test.words).toHaveText(['Three', 'Four']);
  await expect(ui.toast.and(page.locator('[data-tone=error]'))).toHaveCount(0);
  await ui.button('Undo').dblclick();
  await expect(ui.test.words).toHaveText(['One', 'Two', 'Three', 'Four']);

  for (const name of ['A', 'B', 'C']) await shop.client.call('saveCheckpoint', { name });
  const names = page.getByRole('list', { name: 'Checkpoints' }).locator('.truncate');
  await ui.button('Checkpoints').dblclick();
  await slowDoubleClick(ui.button('Delete A'), () => expect(names).toHaveText(['B', 'C']));
  await ui.button('Delete B').dblclick();
  await ui.enter('Name of a new checkpoint', 'D');
  await expect(names).toHaveText(['C', 'D']);
  await expect(ui.dialog('Checkpoints').getByRole('alert')).toBeHidden();
});

test('in Pick mode and on a dialog it does not reach the page, where it otherwise works', async ({
  ui,
  page,
  shop,
  owner,
}) => {
  await showPage(owner, shop, LISTENER);
  const picked = page.getByRole('region', { name: 'Picked element' });
  await ui.button('Pick').dblclick();
  await expect(ui.button('Pick')).toHaveAttribute('aria-pressed', 'true');
  await slowDoubleClick(ui.picture, () => expect(picked).toContainText('Trapdoor'));
  await ui.button('Pick').click();
  await ui.picture.dblclick();
  await expect(ui.button('Pick')).toHaveAttribute('aria-pressed', 'false');

  await shop.allowEvaluate();
  await shop.run(`await page.evaluate(() => addEventListener('keydown', () => confirm('Sure?') && alert('Gone')))`);
  const dialog = page.getByRole('alertdialog');
  await page.getByLabel('Page keyboard input').press('a');
  await slowDoubleClick(ui.button('OK'), () => expect(dialog).toContainText('Gone'));
  await slowDoubleClick(ui.button('OK'), () => expect(dialog).toBeHidden());

  await ui.picture.dblclick();
  await shop.poll('await page.title()').toBe('Heard: click click dblclick');
});

test('it closes one tab, and selects a word in the editor', async ({ ui, page, shop }) => {
  await shop.run(`for (const path of ['/login', '/help', '/reviews']) await (await context.newPage()).goto(path)`);
  const closers = page.getByRole('button', { name: /^Close tab/ });
  await expect(closers).toHaveCount(4);
  await slowDoubleClick(closers.nth(1), () => expect(closers).toHaveCount(3));
  await closers.nth(1).dblclick();
  await expect(closers).toHaveCount(2);
  await expectValue(ui, `context.pages().map(tab => new URL(tab.url()).pathname).join()`, '"/,/reviews"');

  await ui.paste(`'one' + 'three'`);
  const { x, y } = centreOf(await boxOf(ui.editor.getByText('three')));
  await page.mouse.dblclick(x, y);
  await page.keyboard.type('two');
  await ui.expectCode(`'one' + 'two'`);
});
