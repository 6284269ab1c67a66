// The project that run.ts times. It passes the site's address and the browser in the environment.
import { defineConfig, devices } from '@playwright/test';

export default defineConfig({
  fullyParallel: true,
  use: { baseURL: process.env.SITE, launchOptions: JSON.parse(process.env.LAUNCH_OPTIONS ?? '{}') },
  projects: [{ name: 'chromium', use: { ...devices['Desktop Chrome'] } }],
});
