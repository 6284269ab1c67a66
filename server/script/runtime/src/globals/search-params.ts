// `URLSearchParams`.
import { utf8 } from './encodings';
import { EntryList } from './entry-list';

type Init = string | Iterable<Iterable<unknown>> | Record<string, unknown>;

function escape(text: string): string {
  return encodeURIComponent(text)
    .replace(/[!'()~]/g, character => `%${character.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll('%20', '+');
}

/** Unlike `decodeURIComponent`, it keeps a stray `%` and replaces bytes that are not UTF-8. */
function unescape(text: string): string {
  return text
    .replaceAll('+', ' ')
    .replace(/(?:%[\da-f]{2})+/gi, run => utf8.toText(Uint8Array.fromHex(run.replaceAll('%', ''))));
}

function parse(query: string): [string, string][] {
  const pairs = query.toWellFormed().replace(/^\?/, '').split('&').filter(Boolean);
  return pairs.map(pair => {
    const [name = '', ...value] = pair.split('=');
    return [unescape(name), unescape(value.join('='))];
  });
}

export class URLSearchParams extends EntryList<string> {
  #onChange: ((query: string) => void) | undefined;

  constructor(init: Init = '') {
    super();
    if (typeof init !== 'object' || init === null) {
      this._replace(parse(String(init)));
      return;
    }
    for (const pair of Symbol.iterator in init ? init : Object.entries(init)) {
      const parts = typeof pair === 'string' ? [] : [...pair];
      if (parts.length !== 2) throw new TypeError('Each query pair must be an iterable [name, value] tuple');
      this.append(String(parts[0]), parts[1]);
    }
  }

  /** Takes over a URL's query, and reports later changes to it. */
  _follow(query: string, onChange: (query: string) => void): void {
    this._replace(parse(query));
    this.#onChange = onChange;
  }

  protected _toValue(value: unknown): string {
    return String(value).toWellFormed();
  }

  protected override _changed(): void {
    this.#onChange?.(this.toString());
  }

  get size(): number {
    return this._entries.length;
  }

  sort(): void {
    this._entries.sort(([a], [b]) => (a < b ? -1 : Number(a > b)));
    this._changed();
  }

  override toString(): string {
    return this._entries.map(([name, value]) => `${escape(name)}=${escape(value)}`).join('&');
  }
}
