// `URL`, over the host's WHATWG parser.
import { native } from '../core/native';
import type { UrlParts } from '../worker-interface';
import { URLSearchParams } from './search-params';

export const URL_PARTS = [
  'href',
  'origin',
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
] as const;

function parse(url: unknown, base?: unknown): UrlParts | undefined {
  const parts = native.parseUrl(String(url).toWellFormed(), base === undefined ? base : String(base).toWellFormed());
  return parts ? JSON.parse(parts) : undefined;
}

function parseOrThrow(url: unknown, base?: unknown): UrlParts {
  const parts = parse(url, base);
  if (!parts) throw Object.assign(new TypeError('Invalid URL'), { code: 'ERR_INVALID_URL', input: String(url) });
  return parts;
}

export class URL {
  declare href: string;
  declare readonly origin: string;
  declare protocol: string;
  declare username: string;
  declare password: string;
  declare host: string;
  declare hostname: string;
  declare port: string;
  declare pathname: string;
  declare search: string;
  declare hash: string;
  #parts: UrlParts;
  #searchParams: URLSearchParams | undefined;

  static {
    for (const part of URL_PARTS) {
      const accessors = {
        get(this: URL) {
          return this.#parts[part];
        },
        set(this: URL, value: unknown) {
          if (part === 'href') this.#parts = parseOrThrow(value);
          else if (part !== 'origin') this.#update(part, value);
          this.#shareQuery();
        },
      };
      Object.defineProperty(this.prototype, part, { ...accessors, enumerable: true, configurable: true });
    }
  }

  constructor(url: string | URL, base?: string | URL) {
    this.#parts = parseOrThrow(url, base);
  }

  static canParse(url: string | URL, base?: string | URL): boolean {
    return parse(url, base) !== undefined;
  }

  static parse(url: string | URL, base?: string | URL): URL | null {
    return URL.canParse(url, base) ? new URL(url, base) : null;
  }

  #update(part: string, value: unknown): void {
    this.#parts = JSON.parse(native.updateUrl(this.#parts.href, part, String(value).toWellFormed()));
  }

  #shareQuery(): void {
    this.#searchParams?._follow(this.#parts.search, query => this.#update('search', query));
  }

  get searchParams(): URLSearchParams {
    if (!this.#searchParams) {
      this.#searchParams = new URLSearchParams();
      this.#shareQuery();
    }
    return this.#searchParams;
  }

  toString(): string {
    return this.#parts.href;
  }

  toJSON(): string {
    return this.#parts.href;
  }
}
