// Gives each test a session of the binary, on a small page.
import { after, afterEach, before, beforeEach } from 'node:test';
import { type EntryResult, type Product, startProduct } from '../support/product';
import { serveSite, type Site } from '../support/site';

const PAGE = `<title>Shop</title>
  <h1>Fruit</h1>
  <label>Name <input placeholder="Your name" data-testid="name"></label>
  <label>Colour <select><option value=r>Red<option value=b>Blue</select></label>
  <ul>
    <li>Apple <button title="Add it" onclick="out.textContent = 'Apple added'">Add apple</button>
    <li>Pear <button onclick="out.textContent = confirm('Sure?')">Add pear</button>
  </ul>
  <button onclick="out.textContent = 'Saved'">Save</button>
  <button>Don't "pay" $0</button>
  <a href="/other" target="_blank">Open</a>
  <img alt="Logo" width="10" height="10">
  <p id="out"></p>
  <iframe name="pay" srcdoc="<button>Pay</button>"></iframe>`;

export interface Console {
  run(code: string, timeoutMs?: number): Promise<EntryResult & { javascript?: string }>;
  valueOf(code: string): Promise<unknown>;
  ask<Result>(method: string, code: string): Promise<Result>;
}

export function useConsole(): Console {
  let product: Product;
  let site: Site;
  let sessionId: string;
  const run = (code: string, timeoutMs = 20_000) => product.execute(sessionId, site.expand(code), timeoutMs);

  before(async () => {
    site = await serveSite({ '/': { body: PAGE }, '/other': { body: '<title>Other</title>' } });
    product = await startProduct();
  });
  after(async () => {
    await product?.stop();
    await site?.close();
  });
  beforeEach(async () => {
    sessionId = await product.createSession();
    await run("await page.goto('{{origin}}/')");
  });
  afterEach(() => product.closeSession(sessionId));

  return {
    run,
    valueOf: async code => (await run(code)).value,
    ask: (method, code) => product.call(method, { sessionId, code }),
  };
}
