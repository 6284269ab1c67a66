// The project that differential.test.ts runs under both runners. Many of its tests fail on purpose.
import { defineConfig, devices } from '@playwright/test';

process.env.SET_BY_CONFIG = 'yes';

export default defineConfig<{ colour: string }>({
  workers: 1,
  timeout: 20_000,
  expect: { timeout: 10_000 },
  use: {
    baseURL: process.env.SITE,
    testIdAttribute: 'data-qa',
    extraHTTPHeaders: { 'x-suite': 'differential' },
    launchOptions: JSON.parse(process.env.LAUNCH_OPTIONS ?? '{}'),
  },
  projects: [{ name: 'desktop', use: { ...devices['Desktop Chrome'], colour: 'from the config' } }],
});
