// The one error that the client throws.

export type ErrorCode =
  | 'ASSERTION_FAILED'
  | 'BROWSER_DISCONNECTED'
  | 'CANCELLED'
  | 'ELEMENT_NOT_FOUND'
  | 'INVALID_REQUEST'
  | 'INVALID_SELECTOR'
  | 'LIMIT_EXCEEDED'
  | 'MODEL_FAILED'
  | 'NAVIGATION_FAILED'
  | 'NOT_ALLOWED'
  | 'NOT_SUPPORTED'
  | 'SCRIPT_ERROR'
  | 'STORAGE_FAILED'
  | 'STRICT_MODE_VIOLATION'
  | 'SYNTAX_ERROR'
  | 'TIMEOUT'
  | 'UNKNOWN_METHOD'
  // These two are the client's own.
  | 'CONNECTION_FAILED'
  | 'CONNECTION_CLOSED';

export class FootlightError extends Error {
  override readonly name = 'FootlightError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Such as `selector`, `column` or `elements`. */
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}
