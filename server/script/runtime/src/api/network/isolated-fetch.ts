// Fetches with a cookie jar and credentials of its own, following redirects here so that each hop uses them.
import { TimeoutError } from '../../core/errors';
import { call, type Params, type Result, type Site } from '../../core/host';
import { native } from '../../core/native';
import { Buffer } from '../../globals/buffer';
import { URL } from '../../globals/url';
import type { CookieJar } from './cookie-jar';
import { headerValue, headerValues, withoutHeaders } from './headers';

const REDIRECTS = [301, 302, 303, 307, 308];
const DEFAULT_MAX_REDIRECTS = 20;

export interface Credentials {
  username: string;
  password: string;
  origin?: string;
  send?: string;
}

type Hop = Params<'fetch'>;

function authorized(hop: Hop, { username, password }: Credentials): Hop {
  if (headerValue(hop.headers, 'authorization') !== null) return hop;
  const value = `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
  return { ...hop, headers: [...hop.headers, { name: 'authorization', value }] };
}

async function send(site: Site, hop: Hop, jar: CookieJar): Promise<Result<'fetch'>> {
  const url = new URL(hop.url);
  const cookie = headerValue(hop.headers, 'cookie') === null && jar.headerFor(url);
  const headers = cookie ? [...hop.headers, { name: 'cookie', value: cookie }] : hop.headers;
  const response = await call(site, 'fetch', { ...hop, headers, maxRedirects: 0, withoutCookies: true });
  jar.receive(headerValues(response.headers, 'set-cookie'), url);
  return response;
}

function redirected(hop: Hop, status: number, url: URL): Hop {
  const leavesOrigin = url.origin !== new URL(hop.url).origin;
  const headers = withoutHeaders(hop.headers, 'cookie', 'host', ...(leavesOrigin ? ['authorization'] : []));
  const becomesGet = status === 303 ? hop.method !== 'HEAD' : status <= 302 && hop.method === 'POST';
  if (!becomesGet) return { ...hop, url: url.href, headers };
  const bodiless = withoutHeaders(headers, 'content-type', 'content-length');
  return { ...hop, url: url.href, method: 'GET', headers: bodiless, body: undefined };
}

export async function fetchIsolated(
  site: Site,
  first: Hop,
  jar: CookieJar,
  logins: Credentials[],
): Promise<Result<'fetch'>> {
  const { maxRedirects = DEFAULT_MAX_REDIRECTS } = first;
  const deadline = native.now() + (site.timeout || Infinity);
  const log: string[] = [];
  for (let hop = first, redirects = 0; ; redirects++) {
    if (native.now() > deadline) throw new TimeoutError(`${site.api}: Timeout ${site.timeout}ms exceeded.`);
    const login = logins.find(({ origin }) => !origin || origin.toLowerCase() === new URL(hop.url).origin);
    const hopSite = redirects === 0 ? site : { ...site, title: undefined };
    let response = await send(hopSite, login?.send === 'always' ? authorized(hop, login) : hop, jar);
    if (login && response.status === 401)
      response = await send({ ...site, title: undefined }, authorized(hop, login), jar);
    log.push(...response.log);

    const location = REDIRECTS.includes(response.status) && headerValue(response.headers, 'location');
    if (!location || maxRedirects === 0) return { ...response, log };
    if (redirects === maxRedirects) throw new Error(`${site.api}: Max redirect count exceeded`);
    hop = redirected(hop, response.status, new URL(location, hop.url));
  }
}
