// Playwright's ConsoleMessage and WebError: what a page logs, and what it throws.
import { ApiObject } from '../core/api-object';
import type { EventOf } from '../core/host';
import type { Location } from '../generated';
import { toHandle } from './element-handle';
import type { Owner } from './evaluation';
import type { JSHandle } from './js-handle';
import type { Page } from './page';
import { PagePart } from './page-part';
import type { Worker } from './worker';

export class ConsoleMessage extends ApiObject {
  readonly #owner: Owner;
  readonly #facts: EventOf<'console'>;
  readonly #worker: Worker | undefined;
  #args: JSHandle[] | undefined;

  constructor(owner: Owner, worker: Worker | undefined, facts: EventOf<'console'>) {
    super();
    this.#owner = owner;
    this.#worker = worker;
    this.#facts = facts;
  }

  get _api(): string {
    return 'consoleMessage';
  }

  override _summary(): unknown {
    return { type: this.type(), text: this.text() };
  }

  override _inspect(): string {
    return this.text();
  }

  page(): Page | null {
    return this.#owner._page ?? null;
  }

  worker(): Worker | null {
    return this.#worker ?? null;
  }

  type(): string {
    return this.#facts.kind;
  }

  text(): string {
    return this.#facts.text;
  }

  args(): JSHandle[] {
    return (this.#args ??= this.#facts.args.map(handle => toHandle(handle, this.#owner)));
  }

  location(): Location & { lineNumber: number; columnNumber: number } {
    const { url, line, column } = this.#facts.location;
    return { url, line, column, lineNumber: line, columnNumber: column };
  }

  timestamp(): number {
    return this.#facts.timestamp;
  }
}

export class WebError extends PagePart {
  readonly #error: Error;
  readonly #location: Location;

  constructor(page: Page, { errorName, message, stack, location }: EventOf<'pageError'>) {
    super(page);
    this.#error = Object.assign(new Error(message), { name: errorName, stack });
    this.#location = location;
  }

  get _api(): string {
    return 'webError';
  }

  override _summary(): unknown {
    return { name: this.#error.name, message: this.#error.message };
  }

  page(): Page {
    return this._page;
  }

  error(): Error {
    return this.#error;
  }

  location(): Location {
    return this.#location;
  }
}
