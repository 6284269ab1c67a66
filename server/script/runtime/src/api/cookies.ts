// The browser's cookies, and the cookie methods that a browser context and a request context share.
import type { ApiObject } from '../core/api-object';
import { acted } from '../core/entry-state';
import { call, type Site } from '../core/host';
import type { Extendable } from '../core/mixin';
import type { Sent } from '../core/sent';
import { boolean, float, listOf, object, oneOf, optional, pick, shape, string, type Options } from '../core/validate';
import type { Cookie } from '../generated';
import { readText, writeJson } from './files';
import { rejectUnsupportedOptions } from './unsupported';

type Json = Record<string, unknown>;

export interface CookieStore {
  /** With no URLs, all of them. */
  list(site: Site, urls: string[]): Promise<Sent<Cookie>[]>;
  add(site: Site, cookies: NewCookie[]): Promise<unknown>;
  /** Takes cookies as `list` gave them. */
  remove(site: Site, cookies: Sent<Cookie>[]): Promise<unknown>;
  state(site: Site, indexedDB: boolean | undefined): Promise<Json>;
}

export function browserCookies(context: number): CookieStore {
  return {
    list: (site, urls) => call(site, 'cookies', { context, urls }),
    add: (site, cookies) => call(site, 'addCookies', { context, cookies }),
    remove: (site, cookies) => call(site, 'deleteCookies', { context, cookies }),
    state: (site, indexedDB) => call(site, 'storageState', { context, indexedDB }),
  };
}

function cookieFields(value: unknown, path: string) {
  return shape({
    name: string,
    value: string,
    url: optional(string),
    domain: optional(string),
    path: optional(string),
    expires: optional(float),
    httpOnly: optional(boolean),
    secure: optional(boolean),
    sameSite: optional(oneOf('Strict', 'Lax', 'None')),
    partitionKey: optional(string),
    _crHasCrossSiteAncestor: optional(boolean),
  })(value, path);
}

export type NewCookie = ReturnType<typeof cookieFields>;

function faultOf({ name, url, domain, path, expires }: NewCookie): string | undefined {
  if (!url && !(domain && path)) return 'Cookie should have a url or a domain/path pair';
  if (url && domain) return 'Cookie should have either url or domain';
  if (url && path) return 'Cookie should have either url or path';
  if (url === 'about:blank') return `Blank page can not have cookie "${name}"`;
  if (url?.startsWith('data:')) return `Data URL page can not have cookie "${name}"`;
  if (expires === undefined || expires === -1 || (expires >= 0 && expires < Date.UTC(10_000) / 1000)) return undefined;
  return 'Cookie should have a valid expires, only -1 or a positive number for the unix timestamp in seconds is allowed';
}

export function toCookies(api: string, given: unknown): NewCookie[] {
  const cookies = listOf(cookieFields)(given, `${api}: cookies`);
  const fault = cookies.map(faultOf).find(Boolean);
  if (fault) throw new Error(`${api}: ${fault}`);
  return cookies;
}

/** Takes a storage state, or the path of a file that holds one. */
export async function toStorageState(api: string, state: unknown): Promise<Json> {
  return object(typeof state === 'string' ? JSON.parse(await readText(api, state)) : state, `${api}: storageState`);
}

function fits(text: unknown, filter: unknown): boolean {
  return filter instanceof RegExp ? String(text).search(filter) >= 0 : filter === undefined || text === filter;
}

export function withCookies<Base extends Extendable<ApiObject>>(base: Base) {
  abstract class Cookies extends base {
    abstract readonly _cookies: CookieStore;

    async cookies(urls?: unknown): Promise<Sent<Cookie>[]> {
      const site = this._timedSite('cookies', [urls]);
      return this._cookies.list(
        site,
        listOf(string)(typeof urls === 'string' ? [urls] : (urls ?? []), `${site.api}: urls`),
      );
    }

    async addCookies(cookies: unknown): Promise<void> {
      const site = this._timedSite('addCookies', [cookies]);
      await this._cookies.add(site, toCookies(site.api, cookies));
      acted();
    }

    async clearCookies(filter?: Options): Promise<void> {
      const site = this._timedSite('clearCookies', [filter]);
      const all = await this._cookies.list({ ...site, title: undefined }, []);
      const chosen = all.filter(cookie =>
        (['name', 'domain', 'path'] as const).every(key => fits(cookie[key], filter?.[key])),
      );
      await this._cookies.remove(site, chosen);
      acted();
    }

    async storageState(options?: Options): Promise<Json> {
      rejectUnsupportedOptions('storageState', options);
      const site = this._timedSite('storageState', [options]);
      const { indexedDB, path } = pick(site.api, options, { indexedDB: boolean, path: string });
      const state = await this._cookies.state(site, indexedDB);
      if (path) await writeJson(site.api, path, state);
      return state;
    }
  }
  return Cookies;
}
