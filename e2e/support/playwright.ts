// What real Playwright needs to run in a folder outside the checkout, on the system's Chromium.
import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findChromium, QUIET_ARGS } from './chromium';

export const NODE_MODULES = fileURLToPath(new URL('../../node_modules', import.meta.url));
export const PLAYWRIGHT_CLI = join(NODE_MODULES, '@playwright/test/cli.js');

export const launchOptions = (executablePath = findChromium()) => ({ executablePath, args: QUIET_ARGS });

/** Lets the files in a folder import Playwright. */
export function linkPlaywright(folder: string): Promise<void> {
  return symlink(NODE_MODULES, join(folder, 'node_modules'), 'junction').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EEXIST') throw error;
  });
}
