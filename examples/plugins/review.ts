// Helps to review an app: finds broken links and controls that a test cannot name, tells of errors that a passing
// step hid, and writes a test as a checklist for testing by hand.
import type { Page } from '@playwright/test';
import type { Plugin } from './footlight-plugin';

const CONTROLS = [
  'button',
  'link',
  'textbox',
  'searchbox',
  'combobox',
  'checkbox',
  'radio',
  'switch',
  'slider',
] as const;

/** Only the page's own site is asked, since the requests carry the browser's cookies. */
async function brokenLinks(page: Page, under: string): Promise<string> {
  const here = new URL(page.url());
  const addresses = new Set<string>();
  for (const link of await page
    .locator(under || 'body')
    .locator('a[href]')
    .all()) {
    const href = (await link.getAttribute('href')) ?? '';
    if (!URL.canParse(href, here.href)) continue;
    const url = new URL(href, here.href);
    if (url.origin === here.origin) addresses.add(url.origin + url.pathname + url.search);
  }
  const problems = await Promise.all(
    [...addresses].map(address =>
      page.request.get(address).then(
        response => (response.ok() ? [] : [`${response.status()} ${address}`]),
        () => [`No answer from ${address}`],
      ),
    ),
  );
  const broken = problems.flat();
  return [`Broken links: ${broken.length} of ${addresses.size}`, ...broken].join('\n');
}

async function unnamedControls(page: Page): Promise<string> {
  const locators: string[] = [];
  for (const role of CONTROLS) {
    const count = await page.getByRole(role, { name: /^$/ }).count();
    for (let index = 0; index < count; index++) locators.push(`getByRole('${role}', { name: /^$/ }).nth(${index})`);
  }
  return [`Controls with no name: ${locators.length}`, ...locators].join('\n');
}

export default {
  commands: {
    links: {
      summary: "Requests the page's links to its own site, or those under a selector, and lists the broken ones",
      run: ({ page, args }) => brokenLinks(page, args),
    },
    unnamed: {
      summary: 'Lists the controls that have no accessible name',
      run: ({ page }) => unnamedControls(page),
    },
  },

  async onStep({ page, step }) {
    const errors = await page.pageErrors();
    for (const { message } of errors) console.warn(`The page threw by the end of "${step.description}": ${message}`);
    await page.clearPageErrors();
  },

  exportFormats: {
    checklist: {
      extension: 'md',
      write({ name, baseUrl, secrets, steps }) {
        const needs = [baseUrl && `Start at ${baseUrl}.`, secrets.length && `You need ${secrets.join(', ')}.`];
        const boxes = steps.map(({ description }) => `- [ ] ${description}`);
        return `${[`# ${name}`, needs.filter(Boolean).join(' '), boxes.join('\n')].filter(Boolean).join('\n\n')}\n`;
      },
    },
  },
} satisfies Plugin;
