// A page's dialogs and lists get the keys that are meant for them, and no others.
import { ConsoleUi } from './console-ui';
import { expect, test } from './fixtures';
import { showPage, startGate } from './scenes';

const COUNTRIES = ['Albania', 'Egypt', 'Gabon', 'Germany', 'Mali', 'Uganda', 'United Arab Emirates', 'United Kingdom'];
const FORM = `<select aria-label="Country">${[...COUNTRIES, 'Yemen'].map(name => `<option>${name}`).join('')}</select>`;
const SELECT = `page.getByLabel('Country')`;
const CHOSEN = `await ${SELECT}.inputValue()`;

test('a confirm leaves the focus in the editor, takes no space for a yes, and is answered by keyboard', async ({
  ui,
  page,
  shop,
  owner,
}) => {
  const gate = await startGate(owner);
  const script = `const ask = () => (document.title += ' ' + confirm('Delete all?'));
    fetch('${gate.url}', { mode: 'no-cors' }).then(ask);
    onkeydown = event => event.key === '?' && ask();`;
  await showPage(owner, shop, `<title>Answers:</title><script>${script}</script>`);
  const dialog = page.getByRole('alertdialog');
  // A dialog is left to a person only if a person acted last.
  await ui.picture.click();
  await ui.editor.pressSequentially('1 +');
  gate.open();
  await expect(dialog).toBeVisible();
  await page.keyboard.type(' 2 ');
  await expect(ui.editor).toBeFocused();
  await ui.expectCode('1 + 2 ');
  const cancel = ui.button('Cancel');
  const hasFocus = () => cancel.evaluate(button => button === document.activeElement);
  for (let presses = 0; presses < 20 && !(await hasFocus()); presses++) await page.keyboard.press('Shift+Tab');
  await expect(cancel).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(dialog).toBeHidden();

  for (const key of ['Escape', 'Enter']) {
    await page.keyboard.press('?');
    await expect(dialog).toBeFocused();
    await page.keyboard.type('a b ');
    await page.keyboard.press(key);
    await expect(dialog).toBeHidden();
  }
  await shop.poll('await page.title()').toBe('Answers: false false true');
});

test('a name typed in an open select is chosen, and Alt+Down opens the list', async ({ ui, page, shop, owner }) => {
  await showPage(owner, shop, FORM);
  const list = page.getByRole('listbox', { name: 'Country' });
  const marked = list.getByRole('option', { selected: true });
  for (const name of ['Germany', 'United Kingdom']) {
    await ui.clickOn(SELECT);
    await expect(list).toBeFocused();
    await page.keyboard.type(`${name}\n`);
    await shop.poll(CHOSEN).toBe(name);
    await expect(list).toBeHidden();
  }

  for (const [key, chosen] of [
    ['Escape', 'United Kingdom'],
    ['Enter', 'Yemen'],
  ] as const) {
    await page.keyboard.press('Alt+ArrowDown');
    await expect(list).toBeFocused();
    await expect(marked).toHaveText('United Kingdom');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press(key);
    await expect(list).toBeHidden();
    await shop.poll(CHOSEN).toBe(chosen);
    expect(await shop.run(`await ${SELECT}.ariaSnapshot()`)).toContain(`option "${chosen}" [selected]`);
  }
  // With Alt still held in the page, this would open the list again.
  await page.keyboard.press('ArrowUp');
  await shop.poll(CHOSEN).toBe('United Kingdom');
});

test('a name is chosen although its typing began before the list showed', async ({ sharedPage, shop, owner }) => {
  await showPage(owner, shop, FORM);
  // A tab of its own, since a socket's route cannot be removed.
  const page = await sharedPage.context().newPage();
  const ui = new ConsoleUi(page, shop);
  const list = page.getByRole('listbox', { name: 'Country' });
  let held: (string | Buffer)[] | undefined;
  let deliver: (message: string | Buffer) => void = () => {};
  await page.routeWebSocket('**/ws', route => {
    deliver = message => route.send(message);
    route.connectToServer().onMessage(message => (held ? held.push(message) : deliver(message)));
  });
  await ui.open();

  for (const [early, late, name] of [
    ['G', 'ermany\n', 'Germany'],
    ['United Kingdom\n', '', 'United Kingdom'],
  ] as const) {
    const messages: (string | Buffer)[] = (held = []);
    const placeOfList = () => messages.findIndex(message => message.includes('"Yemen"'));
    await ui.clickOn(SELECT);
    await expect.poll(placeOfList).not.toBe(-1);
    await page.keyboard.type(early);
    messages.splice(0, placeOfList() + 1).forEach(deliver);
    if (late) await expect(list).toBeVisible();
    await page.keyboard.type(late);
    held = undefined;
    messages.forEach(deliver);
    await shop.poll(CHOSEN).toBe(name);
    await expect(list).toBeHidden();
  }
  await page.close();
});
