// The rows that weigh on the page engine, and their pages: snapshots, shadow DOM and long CSS selectors.
import type { SitePage } from '../support/site';
import type { Round, Workload } from './workloads';

const DRAWN = 'new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)))';

// Each card is a shadow host with its own style sheet and a slot. rename(n) is as on the table's page.
const cards = `<title>Products</title>
<main><h1>Products</h1></main>
<script>
  customElements.define('product-card', class extends HTMLElement {
    connectedCallback() {
      const { id } = this.dataset;
      this.attachShadow({ mode: 'open' }).innerHTML =
        '<style>:host { display: block } .price::before { content: "$" }</style><article><h2><slot></slot></h2>' +
        '<p class="price">' + id + '</p><a href="#' + id + '">Details</a> <button>Edit ' + id + '</button></article>';
    }
  });
  const count = Number(location.search.slice(1));
  document.querySelector('main').insertAdjacentHTML('beforeend', Array.from({ length: count }, (_, i) =>
    '<product-card data-id="' + i + '">Product ' + i + '</product-card>'
  ).join(''));
  function rename(n) {
    const card = document.querySelectorAll('product-card')[(n * 7919) % count];
    card.shadowRoot.querySelector('button').textContent = 'Restore ' + n + ' now';
    return ${DRAWN};
  }
</script>`;

// Each branch has two leaves and two branches, so 12 levels make 24,573 elements.
const branches = `<title>Branches</title>
<body>
<script>
  const branch = levels => '<div><span>a</span><span>b</span>' + (levels ? branch(levels - 1).repeat(2) : '') + '</div>';
  document.body.insertAdjacentHTML('beforeend', branch(12));
</script>`;

export const ENGINE_PAGES: Record<string, SitePage> = {
  '/cards': { body: cards },
  '/branches': { body: branches },
};

const SIZES = [500, 5000];
const SUBJECTS = { table: 'rows', cards: 'shadow hosts' };

interface Series {
  id: string;
  name: string;
  page: keyof typeof SUBJECTS;
  target: Workload['target'];
  /** `prepare` runs after the renaming. */
  round(n: number, size: number): Round;
}

function atEachSize({ id, name, page, target, round }: Series): Workload[] {
  return SIZES.map(size => ({
    id: `${id}-${size}`,
    title: `${name}, ${size.toLocaleString('en')} ${SUBJECTS[page]}`,
    path: `/${page}?${size}`,
    rounds: size > 500 ? 5 : 15,
    target,
    series: { name: `${name}, ${SUBJECTS[page]}`, rows: size },
    round(n) {
      const { prepare = '', ...rest } = round(n, size);
      return { prepare: `await page.evaluate('rename(${n})'); ${prepare}`, ...rest };
    },
  }));
}

const SERIES: Series[] = [
  {
    id: 'match',
    name: '`toMatchAriaSnapshot` of the whole page',
    page: 'table',
    target: { bar: 1, goal: 2 },
    round: n => ({
      prepare: `const template = await page.locator('body').ariaSnapshot()`,
      code: `await expect(page.locator('body')).toMatchAriaSnapshot(template)`,
      check: `template.includes('- button "Restore ${n} now"')`,
      answer: true,
    }),
  },
  {
    id: 'shadow-role',
    name: '`getByRole` by name',
    page: 'cards',
    target: { bar: 2, goal: 3 },
    round: n => ({
      code: `await page.getByRole('button', { name: 'Restore ${n} now' }).textContent()`,
      answer: `Restore ${n} now`,
    }),
  },
  {
    id: 'shadow-snapshot',
    name: '`ariaSnapshot`',
    page: 'cards',
    target: { bar: 2, goal: 8 },
    round: (n, size) => ({
      code: `const snapshot = await page.locator('body').ariaSnapshot()`,
      check: `[snapshot.split('- button ').length - 1, snapshot.includes('- button "Restore ${n} now"')]`,
      answer: [size, true],
    }),
  },
];

function onBranches(id: string, title: string, code: string, answer: number): Workload {
  const target = { bar: 1, goal: 2 };
  return {
    id,
    title: `${title}, 24,573 elements`,
    path: '/branches',
    rounds: 5,
    target,
    round: () => ({ code, answer }),
  };
}

const LONG_SELECTOR = `${'div '.repeat(10)}span`;

export const ENGINE_WORKLOADS: Workload[] = [
  ...SERIES.flatMap(atEachSize),
  onBranches(
    'css-count',
    '`count` of a long descendant selector',
    `await page.locator('${LONG_SELECTOR}').count()`,
    15_360,
  ),
  onBranches(
    'css-eval',
    '`$$eval` of a long descendant selector',
    `await page.$$eval('${LONG_SELECTOR}', all => all.length)`,
    15_360,
  ),
  onBranches(
    'css-has',
    '`count` of `:has(div div span:visible)`',
    `await page.locator('div:has(div div span:visible)').count()`,
    2047,
  ),
];
