// Checks a state of the console with axe-core, in both themes. With UI_PICTURES set to a folder, also photographs it.
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import axe from 'axe-core';

const THEMES = ['dark', 'light'] as const;
const WINDOWS = [
  { width: 1024, height: 700 },
  { width: 1440, height: 900 },
];

/** Every rule that axe-core runs by default. Passes are not listed, which only saves time. */
async function graveViolations(page: Page): Promise<string[]> {
  // The console's content policy would refuse a script tag.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  return page.evaluate(async () => {
    // Colours are judged at rest: a toast is faint while it fades in.
    for (const animation of document.getAnimations()) animation.cancel();
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ['violations'] });
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(node => `${id} at ${node.target}: ${node.failureSummary}`));
  });
}

async function photograph(page: Page, path: string): Promise<void> {
  for (const size of WINDOWS) {
    await page.setViewportSize(size);
    await page.screenshot({ path: `${path}-${size.width}.png` });
  }
}

export async function audit(page: Page, state: string): Promise<void> {
  const folder = process.env.UI_PICTURES;
  for (const colorScheme of THEMES) {
    await page.emulateMedia({ colorScheme });
    expect.soft(await graveViolations(page), `${state}, ${colorScheme}`).toEqual([]);
    if (folder) await photograph(page, join(folder, `${state.replaceAll(' ', '-')}-${colorScheme}`));
  }
}
