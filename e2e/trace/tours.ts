// The sessions of the differential test, and what is read at each of their steps. Both are code for either engine.
import { readFile } from 'node:fs/promises';
import { frontEndPages } from '../front-ends';
import type { SitePage } from '../support/site';

export interface Tour {
  name: string;
  steps: string[];
  /** Besides the common ones. */
  locators: string[];
}

const role = (name: string, label?: string) => `getByRole('${name}'${label ? `, { name: '${label}' }` : ''})`;
const click = (name: string, label: string) => `await page.${role(name, label)}.first().click();`;
const frame = (title: string) => `frameLocator('[title=${title}]')`;

const COMMON_LOCATORS = [
  ...['button', 'link', 'heading', 'dialog'].map(name => role(name)),
  `locator('input:not([type=password]), textarea, select')`,
  `locator('p, td, li, label')`,
  `locator('svg, img')`,
];

export const TOURS: Tour[] = [
  {
    name: 'Swagger UI',
    steps: [
      `await page.goto('{{origin}}/swagger'); await page.getByText('Lend a book').waitFor();`,
      `await page.getByText('Lend a book').click(); ${click('button', 'Try it out')}
       await page.locator('.parameters input').first().fill('42');`,
      `${click('button', 'Authorize')} await page.getByText('Available authorizations').waitFor();`,
    ],
    locators: [`locator('.opblock')`, `getByText('book')`],
  },
  {
    name: 'Bootstrap',
    steps: [
      `await page.goto('{{origin}}/bootstrap'); ${click('button', 'Account')}`,
      `await page.getByLabel('Last name').fill('Lovelace'); await page.getByLabel('Country').selectOption('Chile');
       await page.getByLabel('Debit card').check(); await page.getByLabel('Ship to this address').uncheck();`,
      `${click('tab', 'Shipping')} ${click('button', 'How do refunds work?')} await page.locator('#refunds.show').waitFor();`,
      `${click('button', 'Invite a colleague')} await page.getByLabel('Message').fill('Join us');`,
    ],
    locators: [role('tabpanel'), `locator('.card, .dropdown-menu')`],
  },
  {
    name: 'Material UI',
    steps: [
      `await page.goto('{{origin}}/mui'); await page.getByLabel('Search projects').fill('Apollo');`,
      `${click('combobox', 'Status')} await page.${role('listbox')}.waitFor();`,
      `${click('option', 'Archived')} await page.locator('.MuiPopover-root').waitFor({ state: 'detached' });
       await page.getByLabel('Oldest first').check(); ${click('button', 'Advanced options')}
       await page.locator('.MuiCollapse-entered').waitFor();`,
      `${click('button', 'New project')} await page.getByLabel('Project name').fill('Daedalus');`,
    ],
    locators: [role('option'), `locator('.MuiChip-root, .MuiTabs-indicator')`],
  },
  {
    name: 'frames, shadow DOM, scrolling and values',
    steps: [
      `await page.goto('{{origin}}/workshop');`,
      `await page.getByLabel('Name').fill('Grace'); await page.getByLabel('Notes').fill('Two\\nlines');
       await page.getByLabel('Urgent').uncheck(); await page.getByLabel('Large').check();
       await page.getByLabel('Wood').selectOption('Ash'); await page.getByLabel('Finishes').selectOption(['Wax', 'Paint']);
       await page.getByLabel('Width').fill('12'); ${click('button', 'Lend')} await page.getByText('More').click();
       await page.locator('#parts').evaluate(list => list.scrollTo(40, 150));`,
      `${click('button', 'Restyle')} await page.locator('late-card input').waitFor(); ${click('button', 'Tips')}`,
      `await page.keyboard.press('Escape');
       await page.${frame('Near')}.getByLabel('Vice').fill('near'); await page.${frame('Far')}.getByLabel('Vice').fill('far');
       await page.${frame('Far')}.getByText('Floor').scrollIntoViewIfNeeded(); ${click('button', 'Order')}`,
      `${click('button', 'Close')} await page.evaluate(() => scrollTo({ top: 700, behavior: 'instant' }));`,
    ],
    locators: [
      `locator('use, text, mfrac, mi, option, iframe[src="/bench"] ~ p, tool-card, late-card')`,
      ...['Near', 'Far', 'Inline'].map(title => `${frame(title)}.locator('input, p')`),
    ],
  },
];

const drawing = (width: number) => ({
  body: `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="40"><rect width="99" height="40" fill="teal"/></svg>`,
});

export async function tourPages(): Promise<Record<string, SitePage>> {
  return {
    ...(await frontEndPages()),
    '/workshop': { body: await readFile(new URL('workshop.html', import.meta.url), 'utf8'), doctype: false },
    '/workshop.css': { body: '@import "/badge.css"; body { font: 15px sans-serif }' },
    '/badge.css': { body: '.badge { padding: 6px; color: white; background: url(/narrow.svg) }' },
    // With no doctype, its body is what scrolls.
    '/bench': { body: '<label>Vice <input></label><p style="margin-top: 400px">Floor</p>', doctype: false },
    '/wide.svg': drawing(200),
    '/narrow.svg': drawing(50),
  };
}

export const markerOf = (tour: number, step: number) => `moment-${tour}-${step}`;

/** Waits until the page is at rest, and makes a call whose snapshot is of the page that is then read. */
export const markCode = (marker: string) => `
  await page.waitForFunction(() => document.getAnimations().every(each =>
    each.playState !== 'running' || each.effect.getComputedTiming().endTime === Infinity));
  await page.locator('html, ${marker}').dispatchEvent('mark');`;

/** Each read of each locator, by a name for the two. A read is of all the locator's matches. */
export type Reads = Record<string, unknown>;

/** An expression that gives `Reads`. */
export const readCode = ({ locators }: Tour) => `await (async () => {
  const reads = { 'the accessibility tree': await page.locator('body').ariaSnapshot?.() };
  const locators = { ${[...COMMON_LOCATORS, ...locators].map(code => `${JSON.stringify(code)}: page.${code}`).join()} };
  for (const [name, locator] of Object.entries(locators)) {
    const facts = await locator.evaluateAll(all => ({
      count: all.length,
      texts: all.map(each => each.innerText ?? each.textContent),
      values: all.flatMap(each => (each.matches('input, textarea, select') ? [each.value] : [])),
      checked: all.flatMap(each => each.checked ?? each.selected ?? []),
      visible: all.map(each => each.checkVisibility({ visibilityProperty: true, opacityProperty: true })),
      boxes: all.map(each => each.getBoundingClientRect()).map(box => [box.x, box.y, box.width, box.height]),
    }));
    for (const [kind, value] of Object.entries(facts)) if (value && value.length !== 0) reads[kind + ' of ' + name] = value;
  }
  return reads;
})()`;
