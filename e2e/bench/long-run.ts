// Times a run of a long test in the Test tab, with the console open: `node --import tsx e2e/bench/long-run.ts`.
import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { launchOptions } from '../support/playwright';
import { startProduct } from '../support/product';
import { longTest } from './long-test';
import { quietMachine } from './quiet';

const SIZES = [500, 5000];
const TIMEOUT_MS = 600_000;

const cwd = await mkdtemp(join(tmpdir(), 'footlight-bench-'));
const product = await startProduct({ cwd, args: ['--timeout', '0', 'about:blank'] });
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(TIMEOUT_MS);
  let bytes = 0;
  page.on('websocket', socket =>
    socket.on('framereceived', ({ payload }) => {
      if (typeof payload === 'string' && payload.startsWith('{"method":"test"')) bytes += payload.length;
    }),
  );
  await page.goto(product.url);
  await page.locator('.panel-tabs').getByText('Test').click();
  console.log('| Steps | Opening | The run | A step | `test` events |\n| --- | --- | --- | --- | --- |');
  for (const steps of SIZES) {
    await writeFile(join(cwd, `${steps}.md`), longTest(steps));
    await quietMachine();
    const started = performance.now();
    await product.call('openTest', { path: `${steps}.md` });
    await page.waitForFunction(count => document.querySelector('.steps')?.childElementCount === count, steps);
    const opened = performance.now();
    bytes = 0;
    const { summary } = await product.call<{ summary: string }>('runTest');
    assert.match(summary, /^Passed: /);
    await page.waitForFunction(() => document.querySelector('.step:last-child[data-status=done]'));
    const ms = performance.now() - opened;
    const figures = [
      `${(opened - started).toFixed(0)} ms`,
      `${(ms / 1000).toFixed(1)} s`,
      `${(ms / steps).toFixed(1)} ms`,
    ];
    console.log(`| ${steps.toLocaleString('en')} | ${figures.join(' | ')} | ${(bytes / 1e6).toFixed(1)} MB |`);
  }
} finally {
  await browser.close();
  await product.stop();
  await rm(cwd, { recursive: true, force: true });
}
