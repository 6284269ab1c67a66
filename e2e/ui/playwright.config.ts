// The UI's browser tests: `npx playwright test --config e2e/ui`.
import { defineConfig } from '@playwright/test';
import { findChromium, QUIET_ARGS } from '../support/chromium';

export default defineConfig({
  testMatch: '*.spec.ts',
  outputDir: '../test-results',
  workers: 1,
  retries: 0,
  forbidOnly: true,
  reporter: 'list',
  // Generous, so that a busy machine is only slow. No test waits these out when it passes.
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium(), args: QUIET_ARGS },
  },
});
