// A project as a team would have it. suite.test.ts passes the port and the browser in the environment.
import { defineConfig, devices } from '@playwright/test';
import { AUTH_FILE } from './state';

const baseURL = `http://127.0.0.1:${process.env.PORT}`;

export default defineConfig({
  testDir: 'tests',
  workers: 1,
  globalSetup: './global-setup.ts',
  reporter: [['list'], ['junit', { outputFile: '.state/junit.xml' }]],
  webServer: { command: 'node server.mjs', url: `${baseURL}/login` },
  use: { baseURL, testIdAttribute: 'data-qa', launchOptions: JSON.parse(process.env.LAUNCH_OPTIONS ?? '{}') },
  projects: [
    { name: 'setup', testMatch: /.*\.setup\.ts/ },
    { name: 'chromium', use: { ...devices['Desktop Chrome'], storageState: AUTH_FILE }, dependencies: ['setup'] },
  ],
});
