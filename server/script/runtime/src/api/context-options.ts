// Applies the options of `browser.newContext` and `test.use` to the session's context.
import { configuration } from '../core/configuration';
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
  return Array.isArray(value) ? listOf(login)(value, path) : [login(value, path)];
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

export async function applyContextOptions(site: Site, given: Options): Promise<void> {
  rejectUnsupportedOptions('newContext', given);
  const { permissions, strictSelectors, ...options } = pick(site.api, given, {
    ...mediaOptions,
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
    offline: boolean,
    permissions: listOf(string),
    screen: size,
    strictSelectors: boolean,
    testIdAttribute: string,
    timezoneId: string,
    userAgent: string,
    viewport: nullable(size),
  });
  const quietly = { ...site, title: undefined };
  await call(site, 'configure', { options });
  if (strictSelectors !== undefined) configuration.strictSelectors = strictSelectors;
  if (permissions) await call(quietly, 'grantPermissions', { permissions });
  if (given?.storageState)
    await call(quietly, 'setStorageState', { state: await toStorageState(site.api, given.storageState) });
}
