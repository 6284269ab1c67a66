// Replaces `WebSocket` for `routeWebSocket`, and takes the routes' commands to its sockets.
import { routedWebSocket, type Report, type Switchboard } from './shared/routed-socket';
import type { SocketCommand } from './shared/socket-messages';

type Request = { report: Report } | { socket: string; position: number; command: SocketCommand };

export default function webSocket(request: Request): void {
  const key = Symbol.for('footlight.sockets');
  const installed = Reflect.get(globalThis, key) as Switchboard | undefined;
  if ('command' in request) return installed?.get(request.socket)?.(request.position, request.command);
  if (installed) return;
  const switchboard: Switchboard = new Map();
  Object.defineProperty(globalThis, key, { value: switchboard });
  Reflect.set(globalThis, 'WebSocket', routedWebSocket(WebSocket, request.report, switchboard));
}
