// Times what Playwright has no peer for: explaining a typo on a large page, and picking in a deep one. Prints Markdown.
import { parseArgs } from 'node:util';
import { runMain } from '../support/main';
import { startProduct, type Product } from '../support/product';
import { serveSite } from '../support/site';
import { median } from './compare';
import { ENGINE_PAGES } from './engine-workloads';
import { PAGES } from './pages';
import { quietMachine } from './quiet';

const OPTIONS = { rounds: { type: 'string', default: '7' } } as const;
const TIMEOUT_MS = 60_000;
const DEPTHS = [100, 1000];

const TYPOS = [
  { page: '5,000 rows', path: '/table?5000', code: `getByRole('button', { name: 'Edti 1234' })`, meant: 'Edit 1234' },
  { page: '5,000 rows', path: '/table?5000', code: `getByText('Custmer 1234')`, meant: 'Customer 1234' },
  {
    page: '5,000 shadow hosts',
    path: '/cards?5000',
    code: `getByRole('button', { name: 'Edti 1234' })`,
    meant: 'Edit 1234',
  },
  { page: '5,000 shadow hosts', path: '/cards?5000', code: `getByText('Prodct 1234')`, meant: 'Product 1234' },
];

/** Two levels of each kind of nest. The next two go into the last element. */
const NESTS = {
  wrappers: '<div class="box"><div class="box"></div></div>',
  lists: '<ul><li><span>Item #</span></li></ul>',
  'tree items': '<div role="treeitem"><span>Item #</span><div role="group"></div></div>',
};

// The innermost button has a namesake, so that its locator has to start from an ancestor.
const nest = `<button>Reply</button>
<script>
  function build(levels, depth) {
    let parent = document.body;
    for (let n = 0; n < depth / 2; n++) {
      parent.insertAdjacentHTML('beforeend', levels.replace('#', n));
      parent = parent.lastElementChild.lastElementChild;
    }
    parent.insertAdjacentHTML('beforeend', '<button style="position: fixed; left: 600px; top: 0; height: 40px">Reply</button>');
  }
</script>`;

const figure = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
const printRow = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

function printHeader(...cells: string[]) {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}

/** The median milliseconds, after one round that is not counted. Throws if an answer lacks `wanted`. */
async function time(rounds: number, wanted: string, ask: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  await quietMachine();
  for (let round = 0; round <= rounds; round++) {
    const started = performance.now();
    const answer = JSON.stringify(await ask());
    times.push(performance.now() - started);
    if (!answer.includes(wanted)) throw new Error(`The answer lacks ${wanted}: ${answer}`);
  }
  return median(times.slice(1));
}

async function printTypos(product: Product, origin: string, rounds: number) {
  const sessionId = await product.createSession();
  printHeader('Explaining a typo', 'Page', 'Time');
  for (const { page, path, code, meant } of TYPOS) {
    await product.execute(sessionId, `await page.goto('${origin}${path}')`, TIMEOUT_MS);
    const ms = await time(rounds, meant, () => product.call('explainLocator', { sessionId, code: `page.${code}` }));
    printRow(`\`${code}\``, page, `${figure(ms)} ms`);
  }
  await product.closeSession(sessionId);
}

async function printPicks(product: Product, origin: string, rounds: number) {
  const sessionId = await product.createSession();
  printHeader('Picking in nested', ...DEPTHS.map(depth => `${figure(depth)} levels`), 'Growth');
  for (const [kind, levels] of Object.entries(NESTS)) {
    const times: number[] = [];
    for (const depth of DEPTHS) {
      const code = `await page.goto('${origin}/nest'); await page.evaluate(\`build('${levels}', ${depth})\`)`;
      await product.execute(sessionId, code, TIMEOUT_MS);
      times.push(await time(rounds, 'Reply', () => product.call('suggestLocators', { sessionId, x: 610, y: 20 })));
    }
    printRow(kind, ...times.map(ms => `${figure(ms)} ms`), `${figure(Number(times.at(-1)) / Number(times[0]))}×`);
  }
  await product.closeSession(sessionId);
}

await runMain(async () => {
  const rounds = Number(parseArgs({ options: OPTIONS }).values.rounds);
  const site = await serveSite({ ...PAGES, ...ENGINE_PAGES, '/nest': { body: nest } });
  const product = await startProduct({ args: ['about:blank'] });
  try {
    await printTypos(product, site.origin, rounds);
    await printPicks(product, site.origin, rounds);
  } finally {
    await Promise.all([product.stop(), site.close()]);
  }
  return 0;
});
