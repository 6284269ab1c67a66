// Playwright's Dialog: an alert, confirm, prompt or beforeunload.
import { act, type EventOf } from '../core/host';
import { optional, string } from '../core/validate';
import type { Page } from './page';
import { PagePart } from './page-part';

export class Dialog extends PagePart {
  readonly #facts: EventOf<'dialog' | 'dialogClosed'>;
  #isHandled = false;

  constructor(page: Page, facts: EventOf<'dialog' | 'dialogClosed'>) {
    super(page);
    this.#facts = facts;
  }

  get _api(): string {
    return 'dialog';
  }

  override _summary(): unknown {
    return { type: this.type(), message: this.message() };
  }

  page(): Page {
    return this._page;
  }

  type(): string {
    return this.#facts.kind;
  }

  message(): string {
    return this.#facts.message;
  }

  defaultValue(): string {
    return this.#facts.defaultValue;
  }

  async accept(promptText?: unknown): Promise<void> {
    return this.#answer('accept', optional(string)(promptText, 'dialog.accept: promptText'));
  }

  async dismiss(): Promise<void> {
    return this.#answer('dismiss');
  }

  #answer(method: 'accept' | 'dismiss', promptText?: string): Promise<void> {
    if (this.#isHandled) throw new Error(`dialog.${method}: Cannot ${method} dialog which is already handled!`);
    this.#isHandled = true;
    const params = {
      context: this._page._context._id,
      dialog: this.#facts.dialog,
      accept: method === 'accept',
      promptText,
    };
    return act(this._timedSite(method, [promptText]), 'answerDialog', params);
  }
}
