// A page's latest requests, console messages and errors.
import { Recent } from '../core/recent';
import { oneOf, pick, type Options } from '../core/validate';
import type { ConsoleMessage } from './console-message';
import type { Request } from './network/request';

class Journal<T> {
  readonly #entries = new Recent<{ item: T; document: number }>(200);
  #document = 0;

  add(item: T, characters: number): void {
    this.#entries.add({ item, document: this.#document }, characters);
  }

  startDocument(): void {
    this.#document++;
  }

  list(api: string, options: Options): T[] {
    const { filter } = pick(api, options, { filter: oneOf('all', 'since-navigation') });
    const entries = this.#entries.all().filter(({ document }) => filter === 'all' || document === this.#document);
    return entries.map(({ item }) => item);
  }

  clear(): void {
    this.#entries.clear();
  }
}

export class PageHistory {
  readonly requests = new Recent<Request>(100);
  readonly messages = new Journal<ConsoleMessage>();
  readonly errors = new Journal<Error>();

  startDocument(): void {
    this.messages.startDocument();
    this.errors.startDocument();
  }
}
