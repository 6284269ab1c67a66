// Among many elements of a role, the engine rules most out before it computes a name. It must rule out no match.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startOracle } from '../support/oracle';
import { startProduct } from '../support/product';
import { serveSite } from '../support/site';

const CROWD = 150;
const TIMEOUT_MS = 30_000;

/** A custom element whose closed shadow tree adds "ted" to what `selector` selects. */
const sealed = (selector: string, content: string) =>
  `<x-sealed><template shadowrootmode=closed><style>${selector}::after { content: "ted" }</style><slot></slot></template>${content}</x-sealed>`;

/** By its id, a button whose name has "wanted" from somewhere other than its text. */
const BUTTONS: Record<string, string> = {
  labelled: '<button id=labelled aria-label=wanted>a</button>',
  titled: '<button id=titled title=wanted></button>',
  pointing: '<button id=pointing aria-labelledby=source>a</button><p id=source>wanted</p>',
  owning: '<button id=owning aria-owns=owned>a</button><p id=owned>wanted</p>',
  wrapped: '<label>wanted <button id=wrapped>a</button></label>',
  valued: '<input id=valued type=button value=wanted>',
  decorated: '<button id=decorated class=after>wan</button>',
  picture: '<button id=picture><b><img alt=wanted></b></button>',
  innerLabel: '<button id=innerLabel><b><i aria-label=wanted>a</i></b></button>',
  innerPointer: '<button id=innerPointer><b><i aria-labelledby=source>a</i></b></button>',
  innerField: '<div id=innerField role=button><b><input value=wanted></b></div>',
  innerContent: '<button id=innerContent><b class=after>wan</b></button>',
  closedHost: `<button id=closedHost>${sealed(':host', 'wan')}</button>`,
  closedSlot: `<button id=closedSlot>${sealed('::slotted(b)', '<b>wan</b>')}</button>`,
};

const pageWith = (other: string) => ({
  body: `<script>customElements.define('x-sealed', class extends HTMLElement {})</script>
    <style>.after::after { content: "ted" }</style>${other.repeat(CROWD)}${Object.values(BUTTONS).join('')}`,
});
const PAGES = {
  '/plain': pageWith('<button>Other</button>'),
  '/nested': pageWith('<button><b>Other</b></button>'),
  '/shadowed': pageWith('<p><template shadowrootmode=open><button>Other</button></template></p>'),
};

const site = await serveSite(PAGES);
const engines = { Footlight: await startProduct(), Playwright: await startOracle() };
after(() => Promise.all([engines.Footlight.stop(), engines.Playwright.stop(), site.close()]));

for (const path of Object.keys(PAGES)) {
  test(`every source of a name counts among ${path.slice(1)} buttons`, async () => {
    const code = `await page.goto('${site.origin}${path}');
      await page.getByRole('button', { name: 'wanted' }).evaluateAll(found => found.map(button => button.id))`;
    for (const [name, engine] of Object.entries(engines)) {
      const { value } = await engine.execute(await engine.createSession(), code, TIMEOUT_MS);
      assert.deepEqual(value, Object.keys(BUTTONS), name);
    }
  });
}
