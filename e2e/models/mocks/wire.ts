// What the mock of each provider has to supply, and the provider-neutral terms that tests script it in.
import type { IncomingHttpHeaders } from 'node:http';

/** A request's body, or a part of it, before it has been checked. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Json = any;

export interface HttpRequest {
  url: URL;
  headers: IncomingHttpHeaders;
  body: Json;
}

/** A request as the model would read it. */
export interface Prompt {
  system: string;
  tools: string[];
  /** What the user and the tools said, oldest first. */
  inputs: { from: 'user' | 'tool'; text: string; images: number }[];
}

export interface ToolCall {
  name: string;
  /** A string is sent as it is, so it may be malformed. */
  input: object | string;
}

export interface Answer {
  text?: string;
  calls?: ToolCall[];
  usage?: Usage;
  /**
   * How the stream goes wrong after the calls: `cutOff` at the token limit, with an `error` event, by a `hangUp` of the
   * connection, by an orderly `earlyEnd` with no last event, or in a `stall`. Only Gemini has
   * `blocked`, for the prompt.
   */
  fault?: 'cutOff' | 'error' | 'hangUp' | 'earlyEnd' | 'stall' | 'blocked';
  /** Awaited after the text has been sent, and before the calls. */
  afterText?: () => Promise<unknown>;
}

export interface Usage {
  input: number;
  output: number;
}

export interface Failure {
  status: number;
  message?: string;
  /** In seconds. */
  retryAfter?: number;
}

/** A stream's events, parted where a script may hold it up or break it. */
export interface Stream {
  opening: string[];
  calls: string[];
  ending: string[];
  /** Sent in place of the ending. */
  error: string;
}

export interface Wire {
  /** What stands before the colon in `--model`. */
  provider: string;
  model: string;
  /** What follows the origin in `--model-url`. */
  basePath: string;
  /** Absent if it needs no key. */
  keyVariable?: string;
  /** Throws a `Rejection` where the real API would refuse. */
  read(request: HttpRequest, key: string): Prompt;
  stream(answer: Answer & { usage: Usage }, request: HttpRequest): Stream;
  describe(failure: Failure & { param?: string }): { body: object; headers?: Record<string, string> };
}

export class Rejection extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly param?: string,
  ) {
    super(message);
  }
}

export const inputText = ({ input }: ToolCall) => (typeof input === 'string' ? input : JSON.stringify(input));

/** Pieces of three characters, as a model's tokens might be. */
export const tokensOf = (text = ''): string[] => text.match(/[^]{1,3}/gu) ?? [];

export const retryHeader = ({ retryAfter }: Failure): Record<string, string> =>
  retryAfter === undefined ? {} : { 'retry-after': String(retryAfter) };
