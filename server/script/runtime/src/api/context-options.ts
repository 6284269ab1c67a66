// Applies the options of `browser.newContext` and `test.use` to a context.
import { notSupported } from '../core/errors';
import { call, type Site } from '../core/host';
import {
  boolean,
  float,
  listOf,
  nullable,
  oneOf,
  optional,
  pick,
  shape,
  size,
  string,
  type Options,
} from '../core/validate';
import type { ProxySetting } from '../generated';
import type { BrowserContext } from './browser-context';
import { toStorageState } from './cookies';
import { extraHeaders } from './network/headers';
import type { Credentials } from './network/isolated-fetch';
import { mediaOptions } from './option-types';
import { rejectUnsupportedOptions } from './unsupported';

/** Takes one login, a list of them, or null for none. */
export function credentialList(value: unknown, path: string): Credentials[] {
  const send = optional(oneOf('always', 'unauthorized'));
  const login = shape({ username: string, password: string, origin: optional(string), send });
  if (value === null) return [];
  return listOf(login)(Array.isArray(value) ? value : [value], path);
}

export function geolocation(value: unknown, path: string): unknown {
  if (value == null) return null;
  const place = shape({ longitude: float, latitude: float, accuracy: optional(float) })(value, path);
  const fault = (field: string, condition: string) => new Error(`${path}.${field}: precondition ${condition} failed.`);
  if (Math.abs(place.longitude) > 180) throw fault('longitude', '-180 <= LONGITUDE <= 180');
  if (Math.abs(place.latitude) > 90) throw fault('latitude', '-90 <= LATITUDE <= 90');
  if ((place.accuracy ?? 0) < 0) throw fault('accuracy', '0 <= ACCURACY');
  return place;
}

export function proxyOf(api: string, options: Options): ProxySetting | undefined {
  if (options?.proxy == null) return undefined;
  if ((options.proxy as Options)?.bypass) throw notSupported('The "bypass" option of a proxy');
  const fields = shape({ server: string, username: optional(string), password: optional(string) });
  const proxy = fields(options.proxy, `${api}: proxy`);
  const socks = proxy.username || proxy.password ? /^socks([45]):/i.exec(proxy.server)?.[1] : undefined;
  if (socks === '4') throw new Error(`${api}: Socks4 proxy protocol does not support authentication`);
  if (socks === '5') throw new Error(`${api}: Browser does not support socks5 proxy authentication`);
  return proxy;
}

export async function applyContextOptions(site: Site, context: BrowserContext, given: Options): Promise<void> {
  rejectUnsupportedOptions('newContext', given);
  if (given?.proxy && !context._isSecondary) {
    throw notSupported(`The "proxy" option of the session's context`, 'Start Footlight with --proxy.');
  }
  const { permissions, locateOnlyVisible, strictSelectors, ...options } = pick(site.api, given, {
    ...mediaOptions,
    acceptDownloads: boolean,
    baseURL: string,
    bypassCSP: boolean,
    deviceScaleFactor: float,
    extraHTTPHeaders: extraHeaders,
    geolocation,
    hasTouch: boolean,
    httpCredentials: credentialList,
    ignoreHTTPSErrors: boolean,
    isMobile: boolean,
    javaScriptEnabled: boolean,
    locale: string,
    locateOnlyVisible: boolean,
    offline: boolean,
    permissions: listOf(string),
    screen: size,
    serviceWorkers: oneOf('allow', 'block'),
    strictSelectors: boolean,
    testIdAttribute: string,
    timezoneId: string,
    userAgent: string,
    viewport: nullable(size),
  });
  if (options.viewport === null && (options.deviceScaleFactor !== undefined || options.isMobile)) {
    const name = options.deviceScaleFactor === undefined ? 'isMobile' : 'deviceScaleFactor';
    throw new Error(`${site.api}: "${name}" option is not supported with null "viewport"`);
  }
  if (options.userAgent === '') delete options.userAgent;
  const quietly = { ...site, title: undefined };
  await call(site, 'configure', { context: context._id, options });
  if (locateOnlyVisible !== undefined) context._settings.locateOnlyVisible = locateOnlyVisible;
  if (strictSelectors !== undefined) context._settings.strictSelectors = strictSelectors;
  if (permissions) await call(quietly, 'grantPermissions', { context: context._id, permissions });
  if (!given?.storageState) return;
  const state = await toStorageState(site.api, given.storageState);
  await call(quietly, 'setStorageState', { context: context._id, state });
}
