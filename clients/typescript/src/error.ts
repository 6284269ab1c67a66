// The one error that the client throws.
import type { Details, ErrorCode as ServerErrorCode } from './generated.js';

/** The last two are the client's own. */
export type ErrorCode = ServerErrorCode | 'CONNECTION_FAILED' | 'CONNECTION_CLOSED';

export class FootlightError extends Error {
  override readonly name = 'FootlightError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Such as `selector`, `column` or `elements`. */
    readonly details: Details = {},
  ) {
    super(message);
  }
}
