// Runs the code that an answer gave under real Playwright.
import { chromium, expect } from '@playwright/test';
import { findChromium, QUIET_ARGS } from '../support/chromium';

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

export async function runPlaywright(baseURL: string, code: string): Promise<void> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_ARGS });
  try {
    const page = await browser.newPage({ baseURL });
    await new AsyncFunction('page', 'context', 'expect', code)(page, page.context(), expect);
  } catch (cause) {
    throw new Error(`Playwright could not run:\n${code}`, { cause });
  } finally {
    await browser.close();
  }
}
