// The live view does what a browser does: the clipboard, downloads, logins, keys, lists and choosers.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { makeFolder, startSite } from '../server/harness';
import { listen } from '../support/site';
import { audit } from './audit';
import { expect, test } from './fixtures';

const OUT = `await page.locator('#out').innerText()`;
const byId = (id: string) => `page.locator('#${id}')`;

const PAGES = {
  '/': `<input id=field onpaste="event.preventDefault(); out.textContent = event.isTrusted + ' ' + event.clipboardData.getData('text')">
    <button id=copy onclick="navigator.clipboard.writeText('From the page')">Copy</button>
    <a id=file href="/report.txt" download>Report</a> <a id=next href="/next">Next</a>
    <a id=tab href="/next" target=_blank rel=opener>Tab</a>
    <select id=size aria-label=Size><option hidden>Choose<option>Small<option>Large</select>
    <input id=city aria-label=City list=cities>
    <datalist id=cities><option>Oslo<option value=Lyon>France<option>Lisbon</datalist>
    <button id=ask onclick="out.textContent = prompt('Name?', 'Old name')">Ask</button>
    <button id=guard onclick="onbeforeunload = event => event.preventDefault()">Guard</button>
    <input id=picture type=file accept="image/*">
    <input id=folder type=file webkitdirectory onchange="out.textContent = [...files].map(it => it.webkitRelativePath).sort()">
    <p id=out></p>`,
  '/next': `<title>Next</title><p id=out></p><script>out.textContent = performance.getEntriesByType('navigation')[0].type</script>`,
  '/report.txt': 'Quarterly figures',
};

test.describe('on a page of controls', () => {
  test.beforeEach(async ({ ui, owner }) => ui.shop.open((await startSite(owner, PAGES)).origin));

  test('a paste is a paste, a copy reaches the clipboard, and a download can be saved', async ({ ui, page, shop }) => {
    await ui.clickOn(byId('copy'));
    await ui.expectCopied('From the page');

    await ui.clickOn(byId('field'));
    await page.evaluate(() => navigator.clipboard.writeText('4242 4242'));
    await page.keyboard.press('ControlOrMeta+v');
    await shop.poll(OUT).toBe('true 4242 4242');

    await ui.clickOn(byId('file'));
    const downloads = page.getByRole('log', { name: 'Downloads' });
    const [saved] = await Promise.all([page.waitForEvent('download'), downloads.getByText('Save').click()]);
    expect([saved.suggestedFilename(), await readFile(await saved.path(), 'utf8')]).toEqual([
      'report.txt',
      'Quarterly figures',
    ]);
    await audit(page, 'download');
    await ui.button('Dismiss report.txt').click();
    await expect(downloads).toBeEmpty();
  });

  test("the browser's keys work, a closed tab gives way to its opener, and staying is no error", async ({
    ui,
    page,
    shop,
  }) => {
    await ui.clickOn(byId('next'));
    await shop.poll(OUT).toBe('navigate');
    await page.keyboard.press('F5');
    await shop.poll(OUT).toBe('reload');
    await page.keyboard.press('Alt+ArrowLeft');
    await expect(ui.address).not.toHaveValue(/next/);
    await page.keyboard.press('ControlOrMeta+l');
    await expect(ui.address).toBeFocused();

    const tabs = page.getByRole('list', { name: 'Browser tabs' }).locator('.page-tab-title');
    await ui.button('New tab').click();
    await expect(tabs.last()).toHaveAttribute('aria-current', 'true');
    await expect(tabs).toHaveCount(2);
    await tabs.first().click();
    await expect(tabs.first()).toContainText('page');
    await ui.clickOn(byId('tab'));
    await ui.button('Close tab Next').click();
    await expect(tabs).toHaveCount(2);
    await expect(tabs.first()).toHaveAttribute('aria-current', 'true');

    await ui.clickOn(byId('guard'));
    for (const leave of [() => ui.button('Reload').click(), () => ui.enter('Address', 'about:blank')]) {
      await leave();
      await ui.button('Cancel').click();
      await ui.clickOn(byId('size'));
      await page.getByRole('option', { name: 'Small' }).click();
      await expect(ui.toast).toHaveCount(0);
    }
  });

  test('lists show what a browser shows, and close as its own do', async ({ ui, page, shop }) => {
    const list = page.getByRole('listbox');
    for (const close of [() => ui.clickOn(byId('size')), () => ui.editor.click(), () => page.mouse.wheel(0, 10)]) {
      await ui.clickOn(byId('size'));
      await expect(list.getByRole('option')).toHaveText(['Small', 'Large']);
      await close();
      await expect(list).toBeHidden();
    }

    await ui.clickOn(byId('city'));
    await expect(list.getByRole('option')).toHaveText(['Oslo', 'Lyon France', 'Lisbon']);
    await page.keyboard.type('n');
    await expect(list.getByRole('option')).toHaveText(['Lyon France', 'Lisbon']);
    await page.keyboard.press('ArrowUp');
    await page.keyboard.press('Enter');
    await shop.poll(`await ${byId('city')}.inputValue()`).toBe('Lisbon');
    await expect(list).toBeHidden();
  });

  test("a prompt's default is selected, and a chooser takes what its input does", async ({ ui, page, shop, owner }) => {
    await ui.clickOn(byId('ask'));
    await expect(page.getByLabel('Answer')).toBeFocused();
    await page.keyboard.type('New\n');
    await shop.poll(OUT).toBe('New');

    const chooser = page.getByLabel('Files to upload');
    await ui.clickOn(byId('picture'));
    await expect(chooser).toHaveAttribute('accept', 'image/*');
    await ui.button('Cancel').click();

    const folder = join(await makeFolder(owner), 'props');
    await mkdir(join(folder, 'hats'), { recursive: true });
    for (const name of ['a.txt', 'hats/b.txt']) await writeFile(join(folder, name), name);
    await ui.clickOn(byId('folder'));
    await expect(page.getByText('The page asks for a folder')).toBeVisible();
    await chooser.setInputFiles(folder);
    await shop.poll(OUT).toBe('props/a.txt,props/hats/b.txt');
  });
});

test('a server that wants a login gets it from the person, and a recording replays it', async ({ ui, page, owner }) => {
  const { port, close } = await listen(
    createServer(({ headers }, response) => {
      const isKnown = headers.authorization === `Basic ${btoa('ann:s3same-seed')}`;
      response.writeHead(isKnown ? 200 : 401, { 'content-type': 'text/html', 'www-authenticate': 'Basic realm="a"' });
      response.end(isKnown ? '<p id=out>Welcome</p>' : 'No');
    }),
  );
  owner.after(close);
  await ui.button('Record').click();
  await expect(ui.test.steps).toHaveCount(1);
  await ui.enter('Address', `127.0.0.1:${port}`);
  for (const password of ['wrong-word', 's3same-seed']) {
    await expect(page.getByLabel('User name')).toBeEmpty();
    await page.getByLabel('User name').fill('ann');
    await audit(page, 'login');
    await ui.enter('Password', password);
  }
  await ui.shop.poll(OUT).toBe('Welcome');
  await expect(ui.dialog('Log in')).toBeHidden();
  await expect(ui.toast).toHaveCount(0);
  await ui.button('Stop recording').click();
  await expect(ui.test.codes.last()).toHaveText(/^await context\.setHTTPCredentials\(.*process\.env\.[^]*goto/);
  await ui.button('Run all').click();
  await expect(ui.test.status).toContainText(/passed/i);
  expect(await ui.shop.run(OUT)).toBe('Welcome');
});
