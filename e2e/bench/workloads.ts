// What is measured: each row's snippet, the answer it must give, and its targets.
import { FLOW_ITEMS } from './pages';

export interface Round {
  /** Runs first, untimed. */
  prepare?: string;
  code: string;
  /** Runs afterwards, untimed. If absent, the answer is the value of `code`. */
  check?: string;
  answer: unknown;
  /** For a row that is not timed from request to reply: runs last, and gives the milliseconds. */
  elapsed?: string;
}

export interface Workload {
  id: string;
  title: string;
  path: string;
  rounds: number;
  /** How many times faster than Playwright it must be, and should be. */
  target?: { bar: number; goal: number };
  /** Rows of one series differ only in the size of the page. */
  series?: { name: string; rows: number };
  round(n: number): Round;
}

type Targets = Record<number, Workload['target']>;

const TABLE_ROWS = [500, 1500, 5000];

function onTables(id: string, name: string, targets: Targets, read: (n: number, rows: number) => Round): Workload[] {
  return TABLE_ROWS.map(rows => ({
    id: `${id}-${rows}`,
    title: `${name}, ${rows.toLocaleString('en')} rows`,
    path: `/table?${rows}`,
    rounds: rows > 500 ? 7 : 15,
    target: targets[rows],
    series: { name, rows },
    round: n => ({ prepare: `await page.evaluate('rename(${n})')`, ...read(n, rows) }),
  }));
}

const flow = Array.from(
  { length: FLOW_ITEMS },
  (_, i) => `await page.getByPlaceholder('What needs doing?').fill('Task ${i}');
    await page.getByPlaceholder('What needs doing?').press('Enter');
    await page.getByRole('checkbox', { name: 'Task ${i}' }).check();
    await expect(page.getByRole('status')).toHaveText('${i + 1} done');`,
).join('\n');

export const WORKLOADS: Workload[] = [
  {
    id: 'read',
    title: '`getByRole(…).innerText()`, small page',
    path: '/small',
    rounds: 200,
    target: { bar: 2, goal: 5 },
    round: () => ({
      code: `await page.getByRole('heading', { name: 'Your order' }).innerText()`,
      answer: 'Your order',
    }),
  },
  {
    id: 'fill',
    title: '`fill`',
    path: '/small',
    rounds: 100,
    target: { bar: 2, goal: 5 },
    round: n => ({
      code: `await page.getByLabel('Name').fill('Name ${n}')`,
      check: `page.locator('input').inputValue()`,
      answer: `Name ${n}`,
    }),
  },
  {
    id: 'click',
    title: '`click`',
    path: '/small',
    rounds: 60,
    target: { bar: 2, goal: 10 },
    round: n => ({
      code: `await page.getByRole('button', { name: 'Add' }).click()`,
      check: `page.locator('#clicks').textContent()`,
      answer: `${n + 1}`,
    }),
  },
  ...onTables('role', '`getByRole` by name', { 500: { bar: 5, goal: 15 }, 5000: { bar: 10, goal: 100 } }, n => ({
    code: `await page.getByRole('button', { name: 'Restore ${n} now' }).textContent()`,
    answer: `Restore ${n} now`,
  })),
  ...onTables('text', '`getByText`', { 5000: { bar: 3, goal: 10 } }, n => ({
    code: `await page.getByText('Renamed ${n} Ltd').textContent()`,
    answer: `Renamed ${n} Ltd`,
  })),
  ...onTables('snapshot', '`ariaSnapshot`', { 500: { bar: 2, goal: 8 }, 5000: { bar: 2, goal: 8 } }, (n, rows) => ({
    code: `const snapshot = await page.locator('body').ariaSnapshot()`,
    check: `[snapshot.split('- button ').length - 1, snapshot.includes('- button "Restore ${n} now"')]`,
    answer: [rows, true],
  })),
  {
    id: 'expect',
    title: "From a page's change to a waiting `expect` returning",
    path: '/small',
    rounds: 21,
    target: { bar: 10, goal: 50 },
    // The delays are spread over a second, so that no polling schedule is favoured. Both ends read the system's clock.
    round: n => ({
      code: `await page.evaluate(() => void setTimeout(() => {
          document.querySelector('#state').textContent = 'Ready ${n}';
          window.changedAt = Date.now();
        }, ${100 + ((n * 619) % 1000)}));
        await expect(page.locator('#state')).toHaveText('Ready ${n}');
        const returnedAt = Date.now()`,
      check: `page.locator('#state').textContent()`,
      answer: `Ready ${n}`,
      elapsed: `Math.max(1, returnedAt - await page.evaluate('changedAt'))`,
    }),
  },
  {
    id: 'flow',
    title: `A ${FLOW_ITEMS * 4}-step fill, press, check, assert flow`,
    path: '/todo',
    rounds: 11,
    target: { bar: 2, goal: 5 },
    round: () => ({
      prepare: 'await page.reload()',
      code: flow,
      check: `page.locator(':checked').count()`,
      answer: FLOW_ITEMS,
    }),
  },
];
