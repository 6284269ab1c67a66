// What one attempt at an operation comes to.
import type { JsonValue, Stage } from '../generated';

export type Outcome =
  | { status: 'done'; value: JsonValue; element?: Element }
  | {
      status: 'waiting';
      reason?: string;
      element?: Element;
      /** Stands for the element in `locator resolved to …`. */
      found?: string;
      received?: JsonValue;
      stage?: Stage;
    };

/** A promise only when the attempt has to see a frame go by. */
export type Attempt = Outcome | Promise<Outcome>;

export const done = (value: JsonValue = null): Outcome => ({ status: 'done', value });
export const waiting = (reason?: string): Outcome => ({ status: 'waiting', reason });
/** The element is ready, but no point of it can be reached. */
export const obstructed = (reason: string): Outcome => ({ status: 'waiting', reason, stage: 'input' });
export const hiddenByFrame = (): Outcome => ({
  status: 'waiting',
  reason: 'element is inside a hidden frame, retrying',
  stage: 'frame',
});

/** Ends a request for good. The message follows the name of the call, as in `locator.click: …`. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly stage?: Stage,
  ) {
    super(message);
  }
}

/** The element is of the wrong kind for the operation. Playwright prints these with a prefix. */
export class Refusal extends Failure {
  constructor(message: string) {
    super(`Error: ${message}`);
  }
}

export class Detached extends Error {
  constructor() {
    super('Element is not attached to the DOM');
  }
}

export class Ambiguous extends Error {
  constructor(readonly matches: Element[]) {
    super();
  }
}

/** Goes on at once with a plain value, and later with a promised one. */
export function andThen<T, R>(value: T | Promise<T>, next: (value: T) => R | Promise<R>): R | Promise<R> {
  return value instanceof Promise ? value.then(next) : next(value);
}
