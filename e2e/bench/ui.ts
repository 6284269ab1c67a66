// The web console's load time, size and responsiveness: `node --import tsx e2e/bench/ui.ts`.
import { parseArgs } from 'node:util';
import { type Browser, chromium, expect, type Page } from '@playwright/test';
import { findChromium, QUIET_ARGS } from '../support/chromium';
import { startProduct } from '../support/product';
import { totalOf, weighAssets } from '../ui/assets';
import { Shop } from '../ui/shop';
import { median } from './compare';
import { type Measures, newPage } from './console-page';
import { printLiveView } from './live-view';
import { quietMachine } from './quiet';

const ENTRIES = 5000;
const TYPED = `getByRole('button', { name: 'Add to cart' })`;
const KEY_PACE_MS = 80;
// Locators run on the main thread that is measured, and those by role are slow, so all here are CSS.
const EDITOR = '.cm-content';
const LARGE_RESULTS = {
  'A 5 MB string': `'lorem ipsum '.repeat(420_000)`,
  'A 5 MB array of objects': `Array.from({ length: 50_000 }, (_, id) => ({ id, name: 'Customer ' + id, note: 'n'.repeat(55) }))`,
};

declare const measures: Measures;

/** The median over new contexts, so with nothing cached. */
async function timeLoad(browser: Browser, url: string, rounds: number): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const page = await newPage(browser);
    await quietMachine();
    await page.goto(url);
    times.push(await page.evaluate(() => measures.usable));
    await page.close();
  }
  return median(times);
}

/** Prints the longest task while `work` is done, and how quickly keys show after it. */
async function printRow(page: Page, name: string, work: () => Promise<unknown>): Promise<void> {
  await quietMachine();
  await page.evaluate(() => measures.longTasks.splice(0));
  await work();
  await page.locator(EDITOR).clear();
  await quietMachine();
  await page.evaluate(() => measures.keys.splice(0));
  await page.keyboard.type(TYPED, { delay: KEY_PACE_MS });
  await expect(page.locator('.match-count')).toHaveText('7 matches');
  const { longTasks, keys } = await page.evaluate(() => ({ longTasks: measures.longTasks, keys: measures.keys }));
  const longest = longTasks.length ? Math.max(...longTasks).toFixed(0) : 'under 50';
  console.log(`| ${name} | ${longest} ms | ${median(keys).toFixed(0)} ms | ${Math.max(...keys).toFixed(0)} ms |`);
}

async function printResponsiveness(page: Page, shop: Shop): Promise<void> {
  const newest = page.locator('.entry').first();
  const shows = (selector: string, text: string) => page.locator(selector).first().getByText(text).waitFor();
  console.log('\n| State | Longest task | Key to paint, median | Slowest key |\n| --- | --- | --- | --- |');
  await printRow(page, 'An empty log', async () => {});
  await printRow(page, `${ENTRIES.toLocaleString('en')} entries arrive`, async () => {
    for (let entry = 1; entry <= ENTRIES; entry++) await shop.run(`await page.title() + ${entry}`);
    await shows('.entry', `Prop Shop${ENTRIES}`);
  });
  await printRow(page, 'Back to that log from another panel', async () => {
    for (const name of ['Test', 'Call log']) await page.locator('.panel-tabs').getByText(name).click();
    await newest.waitFor();
  });
  for (const [name, code] of Object.entries(LARGE_RESULTS)) {
    await printRow(page, `${name}, also opened in the log`, async () => {
      await page.locator(EDITOR).fill(code);
      await page.keyboard.press('Enter');
      await shows('.result-header', code.startsWith('Array') ? 'array' : 'string');
      await newest.locator('summary').click();
      await newest.locator('.entry-value').waitFor();
    });
  }
}

const { values } = parseArgs({ options: { rounds: { type: 'string', default: '7' } } });
const rounds = Number(values.rounds);
const product = await startProduct();
const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_ARGS });
try {
  const shop = new Shop(product);
  await shop.run('await page.title()');
  console.log(`Compressed assets: ${(totalOf(await weighAssets(browser, product.url)) / 1000).toFixed(0)} kB`);
  console.log(`Navigation to a usable console: ${(await timeLoad(browser, product.url, rounds)).toFixed(0)} ms`);
  const page = await newPage(browser);
  await page.goto(product.url);
  await page.evaluate(() => measures.usable);
  await printResponsiveness(page, shop);
  await printLiveView(page, shop);
  await page.close();
  console.log(`\nNavigation with that log: ${(await timeLoad(browser, product.url, rounds)).toFixed(0)} ms`);
} finally {
  await browser.close();
  await product.stop();
}
