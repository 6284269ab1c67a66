// `locateOnlyVisible`: where its filters go, and what it leaves alone.
import { expect, test } from '@playwright/test';
import { tracer } from './support/trace';

const { log } = tracer('visibility');
const PAGE = `<div hidden>One</div><div>Two</div><div>Three</div><p hidden>Note</p>
  <section style="width: 0; height: 0"><button style="position: absolute">Go</button></section>
  <ul><li>a<b hidden>1</b><li>b<b hidden>2</b><b>3</b></ul>
  <iframe hidden srcdoc="<i>buried</i>"></iframe><iframe srcdoc="<i hidden>gone</i><i>shown</i>"></iframe>`;

test.beforeEach(({ page }) => page.setContent(PAGE));

test.describe('with the option', () => {
  test.use({ locateOnlyVisible: true });

  test('the end of a locator is filtered, and so is what an index counts', async ({ page }) => {
    const [div, note, item, bold] = ['div', 'p', 'li', 'b'].map(tag => page.locator(tag));
    const hidden = div.filter({ visible: false });
    for (const locator of [
      ...[div, div.first(), div.last(), div.nth(1), div.visible().first(), page.locator('div >> nth=0')],
      ...[hidden, hidden.first().first(), hidden.filter({ hasText: 'One' }), hidden.describe('Hidden')],
      ...[page.locator('div >> visible=false >> nth=0'), page.getByRole('paragraph', { includeHidden: true })],
      ...[page.locator('section').getByRole('button'), page.locator('section').first().getByRole('button')],
      ...[item.filter({ has: bold }), item.filter({ has: bold.first() }), item.filter({ hasNot: bold })],
      ...[div.or(note), div.and(div.first()), div.and(hidden), page.locator('body').locator(div.first())],
      ...[page.frameLocator('iframe').first().locator('i'), page.frameLocator().getByText('gone')],
    ]) {
      log(String(locator), await locator.allTextContents());
    }
    for (const locator of [bold, bold.first(), bold.filter({ visible: false })]) {
      log(await locator.within(item).allTextContents(), await locator.within(item.first()).count());
    }
    log((await div.all()).map(String), await div.evaluateAll(all => all.length), (await div.elementHandles()).length);
  });

  test('errors show the filter', async ({ page }) => {
    const linesOf = error => error.message.match(/(Locator: |strict mode|waiting for locator)[ -~]*/g);
    const note = page.locator('p');
    log(await note.first().textContent({ timeout: 300 }).catch(linesOf));
    log(await page.locator('div').click().catch(linesOf));
    log(await expect(note).toBeAttached({ timeout: 300 }).catch(linesOf));
    await note.waitFor({ state: 'detached' });
  });

  test('selectors and snapshots of the page are as ever', async ({ page }) => {
    log(await page.textContent('div'), await page.$$eval('div', all => all.length), await page.ariaSnapshot());
  });

  test('a handler is run for the visible match', async ({ page }) => {
    const handler = async found => log(String(found), await found.textContent());
    await page.addLocatorHandler(page.locator('b'), handler, { noWaitAfter: true, times: 1 });
    await page.getByText('Two').click();
  });
});

test('without it, hidden elements are found', async ({ page }) => log(await page.locator('div').count()));
