// What Footlight and the oracle have in common, so that one test can drive either.

export interface EntryResult {
  kind: string;
  type: string;
  value?: unknown;
  durationMs: number;
}

export interface Engine {
  createSession(): Promise<string>;
  /** With no `sessionId`, Footlight runs the entry in its default session. */
  execute(sessionId: string | undefined, code: string, timeoutMs?: number): Promise<EntryResult>;
  closeSession(sessionId: string): Promise<unknown>;
  stop(): Promise<void>;
}

export interface WireError {
  code: string;
  message: string;
  details?: Record<string, unknown>;
}

/** An error reply. Any other rejection means that the engine is dead or unreachable. */
export class ReplyError extends Error {
  readonly code: string;
  readonly details: WireError['details'];

  constructor({ code, message, details }: WireError) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
