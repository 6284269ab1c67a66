// The cookies of a request context that does not share the browser's, kept as RFC 6265 describes.
import type { Site } from '../../core/host';
import { URL } from '../../globals/url';
import type { CookieStore, NewCookie } from '../cookies';

type Cookie = {
  name: string;
  value: string;
  /** With a leading dot, it covers subdomains too. */
  domain: string;
  path: string;
  /** In seconds, or -1 for a session cookie. */
  expires: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite: string;
};

function coversHost(domain: string, host: string): boolean {
  return domain.startsWith('.') ? `.${host}`.endsWith(domain) : host === domain;
}

function belongsTo({ domain, path, secure }: Cookie, url: URL): boolean {
  const isTrusted = url.protocol === 'https:' || /(^|\.)localhost$|^127\.0\.0\.1$/.test(url.hostname);
  const coversPath = `${url.pathname}/`.startsWith(path.endsWith('/') ? path : `${path}/`);
  return coversHost(domain, url.hostname) && coversPath && (!secure || isTrusted);
}

function folderOf(url: URL): string {
  return url.pathname.slice(0, url.pathname.lastIndexOf('/')) || '/';
}

function splitPair(text: string): [string, string] {
  const [name = '', ...rest] = text.split('=');
  return [name.trim(), rest.join('=').trim()];
}

function parseSetCookie(header: string, url: URL): Cookie {
  const [pair = '', ...rest] = header.split(';');
  const [name, value] = splitPair(pair);
  const attributes = new Map(rest.map(splitPair).map(([key, text]) => [key.toLowerCase(), text]));
  const domain = attributes.get('domain')?.toLowerCase().replace(/^\./, '');
  const path = attributes.get('path');
  const maxAge = Number.parseInt(attributes.get('max-age') ?? '', 10);
  const date = Date.parse(attributes.get('expires')?.replaceAll('-', ' ') ?? '');
  const expires = Number.isNaN(maxAge) ? date / 1000 : Date.now() / 1000 + maxAge;
  return {
    name,
    value,
    domain: domain ? `.${domain}` : url.hostname,
    path: path?.startsWith('/') ? path : folderOf(url),
    expires: Number.isNaN(expires) ? -1 : Math.max(expires, 0),
    httpOnly: attributes.has('httponly'),
    secure: attributes.has('secure'),
    sameSite:
      ['Strict', 'None'].find(kind => kind.toLowerCase() === attributes.get('samesite')?.toLowerCase()) ?? 'Lax',
  };
}

export class CookieJar implements CookieStore {
  #cookies: Cookie[] = [];

  /** `origins` is the part of a storage state that a request context only passes on. */
  constructor(
    cookies: NewCookie[] = [],
    private readonly origins: unknown = [],
  ) {
    this.#addAll(cookies);
  }

  #put(cookie: Cookie): void {
    const isSame = (other: Cookie) =>
      other.name === cookie.name && other.domain === cookie.domain && other.path === cookie.path;
    this.#cookies = [...this.#cookies.filter(other => !isSame(other)), cookie];
  }

  #addAll(cookies: NewCookie[]): void {
    for (const { name, value, url, domain = '', path = '/', ...rest } of cookies) {
      const { expires = -1, httpOnly = false, secure = false, sameSite = 'Lax' } = rest;
      const address = url ? new URL(url) : undefined;
      const place = address && {
        domain: address.hostname,
        path: folderOf(address),
        secure: address.protocol === 'https:',
      };
      this.#put({ name, value, domain, path, expires, httpOnly, secure, sameSite, ...place });
    }
  }

  #matching(urls: URL[]): Cookie[] {
    this.#cookies = this.#cookies.filter(({ expires }) => expires === -1 || expires > Date.now() / 1000);
    const matching = this.#cookies.filter(cookie => urls.length === 0 || urls.some(url => belongsTo(cookie, url)));
    return matching.map(cookie => ({ ...cookie }));
  }

  headerFor(url: URL): string {
    return this.#matching([url])
      .map(({ name, value }) => `${name}=${value}`)
      .join('; ');
  }

  receive(setCookieHeaders: string[], url: URL): void {
    for (const cookie of setCookieHeaders.map(header => parseSetCookie(header, url))) {
      if (coversHost(cookie.domain, url.hostname)) this.#put(cookie);
    }
  }

  async list(_site: Site, urls: string[]): Promise<Cookie[]> {
    return this.#matching(urls.map(url => new URL(url)));
  }

  async add(_site: Site, cookies: NewCookie[]): Promise<void> {
    this.#addAll(cookies);
  }

  async remove(_site: Site, cookies: Cookie[]): Promise<void> {
    for (const cookie of cookies) this.#put({ ...cookie, expires: 0 });
  }

  async state(): Promise<Record<string, unknown>> {
    return { cookies: this.#matching([]), origins: this.origins };
  }
}
