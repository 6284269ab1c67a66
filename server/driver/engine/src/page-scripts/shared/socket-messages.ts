// What a routed WebSocket in the page and its route in the snippet runtime say to each other.

export type SocketData = string | Uint8Array;

export interface CloseFacts {
  code?: number;
  reason?: string;
  wasClean?: boolean;
}

export type SocketEvent =
  | { name: 'created'; url: string; protocols: string[] }
  | { name: 'message'; from: 'page' | 'server'; data: SocketData }
  | ({ name: 'close'; from: 'page' | 'server' } & CloseFacts);

export type SocketCommand =
  /** No route wants it: it connects, and reports nothing more. */
  | { name: 'passThrough' }
  | { name: 'connect' }
  /** Opens it with no server behind it. */
  | { name: 'open' }
  | { name: 'send'; to: 'page' | 'server'; data: SocketData }
  | ({ name: 'close'; to: 'page' | 'server' } & CloseFacts);
