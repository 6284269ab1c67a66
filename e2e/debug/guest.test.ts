// Under `footlight debug`, a test sees what it sees under plain Playwright.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playwrightTest } from '../run/harness';
import { IMPORTS, makeProject, makeWebServer, takeNotes } from '../run/project';
import { startSite } from '../server/harness';
import { debugConfigOf, startDebug } from './harness';

const NODE_OPTIONS = '--max-old-space-size=2048';

test('dialogs, file choosers, downloads, emulation, the environment and stacks are untouched', async t => {
  const site = await startSite(t, {
    '/': `<input type=file aria-label=Photo><a href=/report.txt download>Report</a>`,
    '/report.txt': 'The figures',
  });
  const { url, webServer, files } = await makeWebServer();
  const cwd = await makeProject(t, {
    ...files,
    'e2e.sh': 'set -e\nnode_modules/.bin/playwright test\necho "the script" "went on"\n',
    'playwright.config.ts': debugConfigOf(site.origin, {
      webServer,
      use: {
        viewport: { width: 654, height: 432 },
        deviceScaleFactor: 2,
        colorScheme: 'dark',
        locale: 'de-DE',
        actionTimeout: 30_000,
      },
    }),
    'a.spec.ts': `${IMPORTS}
      test('looks around', async ({ page, context, browser }) => {
        await page.goto('/');
        // From here on Footlight is surely attached.
        await page.pause();

        note('unhandled dialog', await page.evaluate(() => confirm('Sure?')));
        page.once('dialog', async dialog => {
          // Anyone else who answers dialogs gets the time to be first.
          await new Promise(resolve => setTimeout(resolve, 300));
          await dialog.accept('Ann');
        });
        note('handled dialog', await page.evaluate(() => prompt('Name?')));

        const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByLabel('Photo').click()]);
        await chooser.setFiles({ name: 'me.png', mimeType: 'image/png', buffer: Buffer.from('x') });
        note('upload', await page.getByLabel('Photo').evaluate(input => input.files[0].name));
        const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Report').click()]);
        note('download', fs.readFileSync(await download.path(), 'utf8'));

        note('emulation', await page.evaluate(() => {
          return [innerWidth, innerHeight, devicePixelRatio, screen.width, matchMedia('(prefers-color-scheme: dark)').matches, navigator.language];
        }));
        note('tabs', [browser.contexts().length, context.pages().length]);
        note('document', await page.content());
        note('globals', await page.evaluate(() => Object.keys(window).filter(name => !/playwright|^__pw/i.test(name)).sort()));
        note('options', [process.env.NODE_OPTIONS, await (await fetch('${url}/NODE_OPTIONS')).text()]);

        note('variables', [process.env.PYTHONPATH, process.env.PYTEST_PLUGINS]);

        const filesOf = error => [...new Set(error.stack.match(/(?<=^ +at .*)\\/[^:()]+(?=:\\d+:\\d+)/gm))].sort();
        note('stack of an action', await page.getByText('Gone').click({ timeout: 50 }).catch(filesOf));
        note('stack of an assertion', await expect(page.getByText('Gone')).toBeVisible({ timeout: 50 }).catch(filesOf));
      });`,
  });

  const plain = await playwrightTest(cwd, [], { NODE_OPTIONS });
  assert.equal(plain.status, 0, plain.output);
  const expected = await takeNotes(cwd);
  for (const name of ['stack of an action', 'stack of an assertion']) assert.match(`${expected[name]}`, /a\.spec\.ts/);
  assert.deepEqual(expected, {
    ...expected,
    'unhandled dialog': false,
    'handled dialog': 'Ann',
    upload: 'me.png',
    download: 'The figures',
    emulation: [654, 432, 2, 654, true, 'de-DE'],
    options: [NODE_OPTIONS, NODE_OPTIONS],
  });

  const debug = await startDebug(t, cwd, ['sh', 'e2e.sh'], [], { NODE_OPTIONS });
  await debug.client.call('watch', { pictures: true });
  await debug.nextHalt({ reason: 'pause' });
  assert.equal(await debug.session.value("page.getByRole('link').innerText()"), 'Report');
  await debug.session.run('await page.screenshot(); await page.screenshot({ fullPage: true })');
  await debug.resume();
  for (const call of [/\.click\(/, /\.toBeVisible\(/]) {
    assert.match((await debug.nextHalt({ reason: 'call' })).code, call);
    await debug.resume();
  }
  const { status, output } = await debug.end();
  assert.equal(status, 0, output);
  assert.match(output, /the script went on/);
  assert.deepEqual(await takeNotes(cwd), expected);
});
