// Gives Footlight a CDP session inside Playwright's own connection to Chromium. The browser is launched as it
// always is, and opens no port.

import type { CdpMessage, ServerBrowser } from './internals';
import { openSocket } from './link';

/** Beyond any that Playwright will reach. */
const ATTACH_ID = 2_000_000_000;

const tunnelled = new WeakSet<ServerBrowser>();

export function canBeShown(browser: ServerBrowser | undefined): boolean {
  return browser?.options.name === 'chromium' && browser._connection !== undefined;
}

export function openTunnel(browser: ServerBrowser): void {
  const transport = browser._connection?._transport;
  if (!transport || !canBeShown(browser) || tunnelled.has(browser)) return;
  tunnelled.add(browser);

  const socket = openSocket('cdp').setEncoding('utf8');
  /** Footlight's sessions, each with its target. */
  const sessions = new Map<string | undefined, string | undefined>();
  let root: string | undefined;
  let unfinished = '';
  let isConnected = true;

  const toFootlight = (message: object) => socket.write(`${JSON.stringify(message)}\0`);

  // From any session but the one that emulates the device, a screenshot would end that emulation.
  const forward = ({ id, method, params, sessionId }: CdpMessage) => {
    const page = method === 'Page.captureScreenshot' && browser._crPages?.get(sessions.get(sessionId) ?? '');
    if (!page) return transport.send({ id, method, params, sessionId: sessionId || root });
    page._mainFrameSession._client.send(method, params).then(
      result => toFootlight({ id, sessionId, result }),
      (error: Error) => toFootlight({ id, sessionId, error: { code: -32000, message: error.message } }),
    );
  };

  const fromFootlight = (text: string) => {
    const messages = (unfinished + text).split('\0');
    unfinished = messages.pop() ?? '';
    for (const message of isConnected ? messages : []) {
      try {
        forward(JSON.parse(message) as CdpMessage);
      } catch {
        // The browser has gone, which is about to be reported.
      }
    }
  };

  const toPlaywright = transport.onmessage;
  transport.onmessage = message => {
    if (message.id === ATTACH_ID && !message.sessionId) {
      root = message.result?.sessionId as string | undefined;
      if (!root) return socket.destroy();
      sessions.set(root, undefined);
      return socket.on('data', fromFootlight);
    }
    if (!sessions.has(message.sessionId)) return toPlaywright?.(message);
    const { sessionId, targetInfo } = message.params ?? {};
    if (message.method === 'Target.attachedToTarget') sessions.set(String(sessionId), Object(targetInfo).targetId);
    toFootlight({ ...message, sessionId: message.sessionId === root ? undefined : message.sessionId });
  };
  browser.once('disconnected', () => {
    isConnected = false;
    socket.destroy();
  });
  transport.send({ id: ATTACH_ID, method: 'Target.attachToBrowserTarget', params: {} });
}
