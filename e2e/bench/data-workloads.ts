// Rows on large values: work on them in the snippet itself, and carrying them to and from the page or a server.
import type { SitePage } from '../support/site';
import type { Workload } from './workloads';

const MEGABYTES = 5;
const LINE = '{"id":1234,"name":"Zoë Łukasz","note":"Call\\nback"},'.padEnd(63) + '\n';
const REPEATS = (MEGABYTES << 20) / LINE.length;
const LENGTH = REPEATS * LINE.length;
/** Each round has a text of its own. */
const makeText = (n: number) =>
  `const text = ${JSON.stringify(LINE)}.repeat(${REPEATS}).slice(0, -${n + 1}); undefined`;

export const DATA_PAGES: Record<string, SitePage> = {
  '/large.txt': { body: LINE.repeat(REPEATS) },
  '/sink.txt': { body: 'Taken' },
};

const NO_SLOWER = { bar: 1, goal: 2 };

export const DATA_WORKLOADS: Workload[] = [
  {
    id: 'data-sort',
    title: 'Sorting 10,000 names with `localeCompare`',
    path: '/small',
    rounds: 7,
    round: n => ({
      prepare: `const syllables = 'an Bé car dö El fi ga Ho ix ju ka Lø mi no'.split(' ');
        const names = Array.from({ length: 10000 }, (_, i) =>
          [7919, 104729, 1299709, 15485863].map(prime => syllables[((i + ${n}) * prime) % 9973 % 14]).join(''));
        undefined`,
      code: 'const sorted = names.toSorted((a, b) => a.localeCompare(b)); undefined',
      check: '[sorted[0].slice(0, 2), sorted.at(-1).slice(0, 2)]',
      answer: ['an', 'no'],
    }),
  },
  {
    id: 'data-equal',
    title: '`toEqual` on 50,000 objects',
    path: '/small',
    rounds: 7,
    round: n => ({
      prepare: `const make = () => Array.from({ length: 50000 }, (_, id) => ({ id, name: 'Name ' + id, tags: ['a', ${n}] }));
        const [left, right] = [make(), make()];
        undefined`,
      code: 'expect(left).toEqual(right)',
      check: `right.at(-1).tags[1]++; await Promise.resolve().then(() => expect(left).not.toEqual(right)); right.length`,
      answer: 50000,
    }),
  },
  {
    id: 'data-elements',
    title: '`evaluateAll` over 5,000 elements',
    path: '/table?5000',
    rounds: 9,
    target: NO_SLOWER,
    round: n => ({
      prepare: `await page.evaluate('rename(${n})')`,
      code: `(await page.locator('button').evaluateAll(all => all.map(it => it.textContent))).includes('Restore ${n} now')`,
      answer: true,
    }),
  },
  {
    id: 'data-get',
    title: `\`request.get\` of ${MEGABYTES} MB, as text`,
    path: '/small',
    rounds: 7,
    target: NO_SLOWER,
    round: () => ({
      code: `(await (await page.request.get(new URL('/large.txt', page.url()).href)).text()).length`,
      answer: LENGTH,
    }),
  },
  {
    id: 'data-post',
    title: `\`request.post\` of ${MEGABYTES} MB`,
    path: '/small',
    rounds: 7,
    target: NO_SLOWER,
    round: n => ({
      prepare: makeText(n),
      code: `(await page.request.post(new URL('/sink.txt', page.url()).href, { data: text })).text()`,
      answer: 'Taken',
    }),
  },
  {
    id: 'data-fulfill',
    title: `\`route.fulfill\` of ${MEGABYTES} MB`,
    path: '/small',
    rounds: 7,
    target: NO_SLOWER,
    round: n => ({
      prepare: `${makeText(n)}; await page.route('**/mock', route => route.fulfill({ body: text }), { times: 1 }); undefined`,
      code: `await page.evaluate(async () => (await (await fetch('/mock')).text()).length)`,
      answer: LENGTH - n - 1,
    }),
  },
  {
    id: 'data-argument',
    title: `\`evaluate\` with a string of ${MEGABYTES} MB`,
    path: '/small',
    rounds: 7,
    target: NO_SLOWER,
    round: n => ({ prepare: makeText(n), code: 'await page.evaluate(it => it.length, text)', answer: LENGTH - n - 1 }),
  },
  {
    id: 'data-result',
    title: `\`evaluate\` that gives a string of ${MEGABYTES} MB`,
    path: '/small',
    rounds: 7,
    target: NO_SLOWER,
    round: n => ({
      code: `(await page.evaluate(line => line.repeat(${REPEATS}).slice(${n}), ${JSON.stringify(LINE)})).length`,
      answer: LENGTH - n,
    }),
  },
];
