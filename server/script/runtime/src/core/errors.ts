// Errors that snippets see, and the protocol code that each stands for.
import type { Details, ErrorCode } from '../generated';

export class TimeoutError extends Error {
  override name = 'TimeoutError';
}

export const TARGET_CLOSED = 'Target page, context or browser has been closed';

interface Origin {
  code: ErrorCode;
  details?: Details;
}

// Kept beside the error, so that it looks like Playwright's and keeps its code when caught and thrown again.
const origins = new WeakMap<object, Origin>();

function withCode<E extends object>(error: E, code: ErrorCode, details?: Details): E {
  origins.set(error, { code, details });
  return error;
}

export function failure(code: ErrorCode, message: string, details?: Details): Error {
  return withCode(code === 'TIMEOUT' ? new TimeoutError(message) : new Error(message), code, details);
}

/** `what` names the method or option, as in `page.pause`. */
export function notSupported(what: string, advice?: string): Error {
  return failure('NOT_SUPPORTED', `${what} is not supported by Footlight.${advice ? ` ${advice}` : ''}`);
}

export function originOf(error: unknown): Origin {
  if (typeof error !== 'object' || error === null) return { code: 'SCRIPT_ERROR' };
  const known = origins.get(error);
  if (known) return known;
  const { name, message, matcherResult } = error as Record<string, unknown>;
  if (matcherResult) return { code: 'ASSERTION_FAILED' };
  if (name === 'TimeoutError') return { code: 'TIMEOUT' };
  if (String(message).includes('strict mode violation')) return { code: 'STRICT_MODE_VIOLATION' };
  if (/^(page|frame)\.(goto|reload|goBack|goForward):/.test(String(message))) return { code: 'NAVIGATION_FAILED' };
  if (name === 'InternalError' && /out of memory|string too long/.test(String(message))) {
    return { code: 'LIMIT_EXCEEDED' };
  }
  return { code: 'SCRIPT_ERROR' };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
