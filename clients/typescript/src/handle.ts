// A selector to come back to. It is looked up anew at each use, so it survives a re-render.
import type { Client } from './client.js';
import { FootlightError } from './error.js';
import type { ActionResult, ElementDetails, PageElement, Timed } from './types.js';

export interface RoleOptions {
  /** A part of the accessible name, in any case. */
  name?: string;
  /** The name must be the whole one, in the same case. */
  exact?: boolean;
}

/** Makes any text a selector's value: `text=${quote(words)}`. */
export const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

export function roleSelector(role: string, { name, exact }: RoleOptions): string {
  return `role=${quote(role)}${name === undefined ? '' : ` & label${exact ? '=' : '*='}${quote(name)}`}`;
}

export class Handle {
  readonly #client: Client;

  constructor(
    client: Client,
    readonly selector: string,
  ) {
    this.#client = client;
  }

  /** Of the visible matches, counted from 0. */
  nth(index: number): Handle {
    return new Handle(this.#client, `${this.selector} & visible=true & nth=${index}`);
  }

  tap(options?: Timed): Promise<ActionResult> {
    return this.#client.tap(this.selector, options);
  }

  fill(text: string, options?: Timed): Promise<ActionResult> {
    return this.#client.enterText(this.selector, text, options);
  }

  waitFor(options?: Timed): Promise<ActionResult> {
    return this.#client.waitForElement(this.selector, options);
  }

  waitForGone(options?: Timed): Promise<ActionResult> {
    return this.#client.waitForNoElement(this.selector, options);
  }

  /** The visible matches. It does not wait. */
  async all(options?: Timed): Promise<PageElement[]> {
    const { elements } = await this.#client.listElements({ selector: this.selector, ...options });
    return elements.filter(element => element.visible);
  }

  /** Waits for the one visible match. */
  async element(options?: Timed): Promise<ElementDetails> {
    for (;;) {
      await this.waitFor(options);
      const [element, ...others] = await this.all(options);
      if (!element) continue;
      if (others.length) {
        const details = { selector: this.selector, elements: [element, ...others].slice(0, 10) };
        const message = `${this.selector} matches ${others.length + 1} elements. Give a name, or use nth().`;
        throw new FootlightError('STRICT_MODE_VIOLATION', message, details);
      }
      return this.#client.getElementDetails(element.id, options).catch((error: unknown) => {
        // The page has drawn it anew since it was listed.
        if (error instanceof FootlightError && error.code === 'ELEMENT_NOT_FOUND') return { ...element, locator: null };
        throw error;
      });
    }
  }

  /** A field's text is its value. */
  async text(options?: Timed): Promise<string> {
    return (await this.element(options)).text;
  }
}
