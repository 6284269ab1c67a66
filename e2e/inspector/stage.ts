// Shows the same scene in Footlight and in real Playwright, and numbers its interactive elements alike in both.
import type { Explanation, Picked } from '../../clients/typescript/src/generated';
import { FRONT_ENDS, frontEndPages, type Scene } from '../front-ends';
import type { Engine } from '../support/engine';
import { startOracle } from '../support/oracle';
import { startProduct, type Product } from '../support/product';
import { serveSite, type Site } from '../support/site';
import { generatedScene } from './generated';

const TIMEOUT_MS = 60_000;
/** Tall enough that nothing has to be scrolled to. */
const VIEWPORT = { width: 1280, height: 2800 };

const ROLES = 'button checkbox combobox link menuitem option radio slider switch tab textbox treeitem'.split(' ');
export const INTERACTIVE = [
  'a[href], button, input, select, textarea, summary',
  ...ROLES.map(role => `[role=${role}]`),
].join();

/** Gives each interactive element a key such as `/page#3`, without touching the DOM. */
const NUMBER_ELEMENTS = `for (const frame of page.frames()) {
  await frame.locator(${JSON.stringify(INTERACTIVE)}).evaluateAll(elements => {
    window.keyOf = new Map(elements.map((element, index) => [element, location.pathname + '#' + index]));
  });
}`;

export class Tab {
  constructor(
    private readonly engine: Engine,
    readonly sessionId: string,
  ) {}

  async run<Value>(code: string, timeoutMs = TIMEOUT_MS): Promise<Value> {
    return (await this.engine.execute(this.sessionId, code, timeoutMs)).value as Value;
  }

  /** The keys of the elements that a locator matches; null for one that is not interactive. */
  keysOf(locator: string): Promise<(string | null)[]> {
    return this.run(`(${locator}).evaluateAll(all => all.map(element => window.keyOf.get(element) ?? null))`);
  }
}

export class Stage {
  private constructor(
    private readonly site: Site,
    private readonly product: Product,
    private readonly oracle: Engine,
    readonly footlight: Tab,
    readonly playwright: Tab,
  ) {}

  /** Serves the front ends, and a generated page for each seed. */
  static async open(seeds: number[]): Promise<Stage> {
    const generated = seeds.flatMap(seed => Object.entries(generatedScene(seed).pages));
    const site = await serveSite({ ...(await frontEndPages()), ...Object.fromEntries(generated) });
    const product = await startProduct();
    const oracle = await startOracle();
    const tabIn = async (engine: Engine) => new Tab(engine, await engine.createSession());
    return new Stage(site, product, oracle, await tabIn(product), await tabIn(oracle));
  }

  async show({ path, setUp }: Scene): Promise<void> {
    const code = `await page.setViewportSize(${JSON.stringify(VIEWPORT)});
      await page.emulateMedia({ reducedMotion: 'reduce' });
      await page.goto('${this.site.origin}${path}');
      ${setUp}
      await page.mouse.move(0, 0);
      await page.waitForFunction(() => document.getAnimations().every(animation => animation.playState !== 'running'));
      ${NUMBER_ELEMENTS}`;
    await Promise.all([this.footlight.run(code), this.playwright.run(code)]);
  }

  suggest(x: number, y: number): Promise<Picked> {
    return this.product.call('suggestLocators', { sessionId: this.footlight.sessionId, x, y });
  }

  explain(code: string): Promise<Explanation> {
    return this.product.call('explainLocator', { sessionId: this.footlight.sessionId, code });
  }

  async close(): Promise<void> {
    await Promise.all([this.product.stop(), this.oracle.stop(), this.site.close()]);
  }
}

export const seedsFrom = (first: number, count: number) => Array.from({ length: count }, (_, index) => first + index);

export const scenesFor = (seeds: number[]): Scene[] => [
  ...FRONT_ENDS,
  ...seeds.map(seed => generatedScene(seed).scene),
];
