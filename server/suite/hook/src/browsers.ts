// Applies the flags that choose a browser, and falls back on Footlight's where Playwright has none.

import type { Message, Reply, ServerBrowser, ServerContext } from './internals';
import { notify, request, settings } from './link';
import { hideFromChildren } from './processes';
import { openTunnel } from './tunnel';
import type { Wire } from './wire';

export const LAUNCHES = new Set(['launch', 'launchPersistentContext', 'connectOverCDP']);

function withFlags(message: Message, isChromium: boolean): Message {
  const { cdp, executablePath, headless } = settings;
  const { method, params } = message;
  if (method === 'connectOverCDP') return message;
  if (isChromium && cdp && method === 'launch') {
    return { ...message, method: 'connectOverCDP', params: { endpointURL: cdp, timeout: params?.timeout } };
  }
  const program = isChromium && executablePath ? { executablePath, channel: undefined } : {};
  return { ...message, params: { ...params, ...program, headless: headless ?? params?.headless } };
}

export async function launch(wire: Wire, given: Message): Promise<Reply> {
  // Until now it may have been a wrapper, about to start the tests.
  hideFromChildren();
  const browserName: string = Object(wire.find(given.guid)?._object).name();
  const message = withFlags(given, browserName === 'chromium');
  const { executablePath: named, channel, headless } = message.params ?? {};
  let reply = await wire.send(message);
  const isMissing = reply.error?.error?.message.includes("Executable doesn't exist");
  if (isMissing && browserName === 'chromium' && !named && !channel) {
    const executablePath = await request('findBrowser', { headless: headless !== false });
    const params = { ...message.params, executablePath };
    if (executablePath)
      reply = { ...(await wire.send({ ...message, id: wire.newId(message.id), params })), id: given.id };
  }
  const made = wire.find(Object(reply.result?.browser ?? reply.result?.context).guid)?._object;
  const browser = made?.attribution?.browser ?? (made as ServerBrowser | undefined);
  if (browser) notify('browserLaunched', { browserName });
  if (browser && (settings.holds || settings.keepsScreenshots)) openTunnel(browser);
  return reply;
}

/** `--http-credentials`, for an app and the other origins that get them. Only newer versions take a list. */
export function loginsFor(app: string) {
  const { username = '', password = '', origins = [] } = settings.credentials ?? {};
  const logins = [app, ...origins].map(url => ({ username, password, origin: new URL(url).origin }));
  return logins.length > 1 ? logins : logins[0];
}

/** With no base URL, `--http-credentials` is for the first address that a context opens. */
export function lendCredentials(wire: Wire, goto: Message, context: ServerContext): Promise<unknown> | undefined {
  const url = String(goto.params?.url);
  if (!settings.credentials || context._options.httpCredentials || !url.startsWith('http')) return undefined;
  const logins = loginsFor(url);
  const set = (httpCredentials: unknown) => wire.sendOwn(goto, context.guid, 'setHTTPCredentials', { httpCredentials });
  // Newer versions take only a list here.
  return set(logins).then(reply => reply.error && set([logins].flat()));
}
