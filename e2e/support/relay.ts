// Stands between Footlight and a browser, to see or change what passes.
import { WebSocket } from 'ws';

type Rewrite = (message: string) => string;
const unchanged: Rewrite = message => message;

/** Joins `outer` to the DevTools socket at `socketUrl`, until either closes. */
export function relay(outer: WebSocket, socketUrl: string, { toBrowser = unchanged, fromBrowser = unchanged }): void {
  const inner = new WebSocket(socketUrl);
  outer.pause();
  inner.on('open', () => outer.resume());
  outer.on('message', data => inner.send(toBrowser(String(data))));
  inner.on('message', data => outer.send(fromBrowser(String(data))));
  for (const socket of [inner, outer])
    socket.on('error', () => {}).on('close', () => [inner, outer].forEach(it => it.terminate()));
}
