// Contexts that accept downloads, and ones that do not.
import { test } from '@playwright/test';
import { tracer } from './support/trace';

const { log } = tracer('downloads');
const outcomeOf = promise =>
  promise.then(
    value => typeof value,
    error => error.message.split('\n')[0],
  );

async function download(page) {
  await page.setContent('<a download="props.csv" href="data:text/csv,hat,mask">Export</a>');
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('link').click()]);
  log(file.suggestedFilename(), await file.failure());
  log(await outcomeOf(file.path()), await outcomeOf(file.createReadStream()));
  log(await outcomeOf(file.saveAs(test.info().outputPath('props.csv'))));
  log(await outcomeOf(file.cancel()), await outcomeOf(file.delete()));
}

test.describe('that are not accepted', () => {
  test.use({ acceptDownloads: false });

  test('are announced, and say why they failed', ({ page }) => download(page));

  test('work in a second context that accepts them', async ({ browser }) => {
    const page = await browser.newPage({ acceptDownloads: true });
    await download(page);
    await page.close();
  });
});

test('are accepted again in the next test', ({ page }) => download(page));
