export { type Client, connect, type ConnectOptions } from './client.js';
export { type ErrorCode, FootlightError } from './error.js';
export { type Handle, quote, type RoleOptions } from './handle.js';
export type * from './types.js';
