// Time travel in the console: the session's own moments, and a trace that is dropped on the window.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { startSite } from '../server/harness';
import { launchOptions } from '../support/playwright';
import { runToEnd } from '../support/process';
import { expect, test } from './fixtures';

const ORDERS = `<h1>Orders</h1><input aria-label="Name"><button id="add">Add</button><button id="clear">Clear</button>
  <ul id="list"></ul>
  <script>
    add.onclick = () => { console.log('added'); list.append(Object.assign(document.createElement('li'), { textContent: 'Order' })); };
    document.getElementById('clear').onclick = () => { console.log('cleared'); list.replaceChildren(); };
  </script>`;

async function drop(page: Page, name: string, bytes: Buffer): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), letter => letter.charCodeAt(0))], name));
      return transfer;
    },
    [name, bytes.toString('base64')],
  );
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}

test('the arrow keys walk the moments, where reads work and actions are refused', async ({ ui, page, shop, owner }) => {
  const site = await startSite(owner, { '/': ORDERS });
  await ui.run(`await page.goto('${site.origin}/');
for (const name of ['Add', 'Add', 'Clear']) await page.getByRole('button', { name }).click();`);
  await ui.tab('Timeline').click();
  const actions = page.getByRole('listbox', { name: 'Actions' });
  await actions.getByRole('option').last().click();
  const bar = page.getByRole('group', { name: 'Moment shown' });
  await expect(bar).toContainText(`name: 'Clear'`);
  await ui.paste(`page.getByRole('listitem').count()`);
  const history = page.getByRole('group', { name: 'Matches after each action' });
  await expect(history.getByRole('button')).toHaveText(['0', '1', '2', '0']);

  await actions.press('ArrowUp');
  await expect(page.getByRole('status', { name: 'Matches', exact: true })).toHaveText('2 matches');
  await bar.getByRole('button', { name: 'Before' }).click();
  await expect(page.getByRole('status', { name: 'Matches', exact: true })).toHaveText('1 match');
  await ui.tab('Inspect').click();
  await ui.tab('Console').click();
  await expect(page.getByRole('tabpanel', { name: 'Console' }).locator('pre')).toHaveText(['added']);
  await ui.run(`await page.getByRole('button', { name: 'Add' }).click()`);
  await expect(ui.error).toContainText('This is a snapshot');

  await ui.button('Back to the live page').click();
  await expect(bar).toBeHidden();
  await shop.run(`await page.getByRole('button', { name: 'Add' }).click()`);
  expect(await shop.run(`page.getByRole('listitem').count()`)).toBe(1);
});

test('a dropped trace opens on its failure, whose fix is saved in the source', async ({
  ui,
  page,
  project,
  owner,
  client,
}) => {
  const site = await startSite(owner, { '/': ORDERS });
  const [source, zip] = [join(project, 'orders.mjs'), join(project, 'orders.zip')];
  await writeFile(
    source,
    `export default async function order(page) {
  await page.getByLabel('Name').fill('Ann');
  await page.getByRole('button', { name: 'Claer' }).click({ timeout: 300 });
}`,
  );
  // In a process of its own, since this runner compiles what it imports, which can move the lines of a stack.
  const script = `import { chromium } from '@playwright/test';
    import order from '${pathToFileURL(source).href}';
    const browser = await chromium.launch(${JSON.stringify(launchOptions())});
    const context = await browser.newContext();
    await context.tracing.start({ snapshots: true, screenshots: true, sources: true });
    const page = await context.newPage();
    await page.goto('${site.origin}');
    await order(page).catch(error => console.log(error.name));
    await context.tracing.stop({ path: ${JSON.stringify(zip)} });
    await browser.close();`;
  const { stdout, stderr } = await runToEnd(process.execPath, ['--input-type=module'], { stdin: script });
  expect(stdout, stderr).toBe('TimeoutError\n');

  await drop(page, 'notes.txt', Buffer.from('no zip'));
  await expect(ui.toast.last()).toContainText('notes.txt: it is not a zip file');
  await drop(page, 'orders.zip', await readFile(zip));
  await expect(ui.statusBar).toContainText('Session: orders.zip');
  const { sessions } = await client.call<{ sessions: { sessionId: string; name: string }[] }>('listSessions');
  owner.after(() => client.closeSession(sessions.find(({ name }) => name === 'orders.zip').sessionId));
  await expect(page.getByRole('figure', { name: 'Source' })).toContainText('orders.mjs:3');
  await ui.error.getByRole('button', { name: /^Use.*'Clear'/ }).click();
  await expect(page.getByRole('figure', { name: 'Change to the source' })).toContainText(`name: 'Clear'`);
  await ui.button('Save to the source').click();
  await expect.poll(() => readFile(source, 'utf8')).toContain(`{ name: 'Clear' }).click({ timeout: 300 })`);
  await ui.run(`await page.getByLabel('Name').inputValue()`);
  await expect(ui.value).toHaveText('"Ann"');
});
