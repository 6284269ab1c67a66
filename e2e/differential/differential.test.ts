// Asks Footlight and Playwright the same questions about generated pages, and expects the same answers.
// DIFFERENTIAL_SEED is the first seed, DIFFERENTIAL_PAGES the number of pages, and DIFFERENTIAL_LOCATORS those per page.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { ReplyError, type Engine } from '../support/engine';
import { startOracle } from '../support/oracle';
import { startProduct } from '../support/product';
import { serveSite, type Site } from '../support/site';
import { generatePage, toDocument, toHtml, type Markup } from './pages';
import { generateQuestions, PRELUDE } from './questions';
import { Random } from './random';
import { shrink } from './shrink';
import { generateTemplate } from './templates';

const FIRST_SEED = Number(process.env.DIFFERENTIAL_SEED ?? 1);
const PAGES = Number(process.env.DIFFERENTIAL_PAGES ?? 10);
const LOCATORS = Number(process.env.DIFFERENTIAL_LOCATORS ?? 60);
const TEMPLATES = 4;
const NORMALIZED = 8;
const TIMEOUT_MS = 30_000;

const served = { body: '', doctype: false };
let site: Site;
let product: Engine;
let oracle: Engine;

before(async () => {
  site = await serveSite({ '/page': served });
  product = await startProduct();
  oracle = await startOracle();
});

after(() => Promise.all([product?.stop(), oracle?.stop(), site?.close()]));

/** One engine's tab. */
class Tab {
  private constructor(
    private readonly engine: Engine,
    private readonly sessionId: string,
  ) {}

  static async open(engine: Engine): Promise<Tab> {
    const tab = new Tab(engine, await engine.createSession());
    await tab.run(PRELUDE);
    return tab;
  }

  async run(code: string): Promise<unknown> {
    return (await this.engine.execute(this.sessionId, code, TIMEOUT_MS)).value;
  }

  /** The value of an expression, or the code of its error. */
  answer(question: string): Promise<unknown> {
    return this.run(`await ${question}`).catch((error: unknown) => {
      if (error instanceof ReplyError) return { error: error.code };
      throw error;
    });
  }

  close(): Promise<unknown> {
    return this.engine.closeSession(this.sessionId);
  }
}

async function checkPage(seed: number, ours: Tab, theirs: Tab): Promise<void> {
  const random = new Random(seed);
  const content = generatePage(random);

  const load = (markup: Markup[]) => {
    served.body = toDocument(markup);
    return Promise.all([ours, theirs].map(tab => tab.run(`await page.goto('${site.origin}/page')`)));
  };
  const ask = (question: string) => Promise.all([ours.answer(question), theirs.answer(question)]);

  async function compare(question: string): Promise<void> {
    const [actual, expected] = await ask(question);
    if (isDeepStrictEqual(actual, expected)) return;
    const small = await shrink(content, async markup => {
      await load(markup);
      return !isDeepStrictEqual(...(await ask(question)));
    });
    await load(small);
    const [footlight, playwright] = (await ask(question)).map(answer => JSON.stringify(answer));
    assert.fail(`${question}\non ${toHtml(small)}\nFootlight:  ${footlight}\nPlaywright: ${playwright}`);
  }

  await load(content);
  for (const question of generateQuestions(random, LOCATORS)) await compare(question);

  // A locator that Footlight writes must find that one element in Playwright.
  const count = Number(await theirs.run(`await page.locator('body *').count()`));
  for (const index of random.several(NORMALIZED, NORMALIZED, () => random.below(count))) {
    const target = `page.locator('body *').nth(${index})`;
    const code = await ours.run(`String(await ${target}.normalize())`);
    assert.deepEqual(
      await theirs.answer(`matches(page.${code})`),
      await theirs.answer(`matches(${target})`),
      `${code}`,
    );
  }

  const snapshot = String(await theirs.run('await page.ariaSnapshot()'));
  for (const template of snapshot
    ? random.several(TEMPLATES, TEMPLATES, () => generateTemplate(random, snapshot))
    : []) {
    await compare(`fits(${JSON.stringify(template)})`);
  }
}

for (let seed = FIRST_SEED; seed < FIRST_SEED + PAGES; seed++) {
  test(`the page of seed ${seed} gets Playwright's answers`, async () => {
    const [ours, theirs] = await Promise.all([Tab.open(product), Tab.open(oracle)]);
    try {
      await checkPage(seed, ours, theirs);
    } finally {
      await Promise.all([ours.close(), theirs.close()]);
    }
  });
}
