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
  const sessions = new Set<string | undefined>();
  let root: string | undefined;
  let unfinished = '';
  let isConnected = true;

  const fromFootlight = (text: string) => {
    const messages = (unfinished + text).split('\0');
    unfinished = messages.pop() ?? '';
    for (const message of isConnected ? messages : []) {
      const command = JSON.parse(message) as CdpMessage;
      try {
        transport.send({ ...command, sessionId: command.sessionId || root });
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
      sessions.add(root);
      return socket.on('data', fromFootlight);
    }
    if (!sessions.has(message.sessionId)) return toPlaywright?.(message);
    if (message.method === 'Target.attachedToTarget') sessions.add(message.params?.sessionId as string);
    const sessionId = message.sessionId === root ? undefined : message.sessionId;
    socket.write(`${JSON.stringify({ ...message, sessionId })}\0`);
  };
  browser.once('disconnected', () => {
    isConnected = false;
    socket.destroy();
  });
  transport.send({ id: ATTACH_ID, method: 'Target.attachToBrowserTarget', params: {} });
}
