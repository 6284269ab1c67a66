// What a case is: a snippet that fails, what is broken for it, and its label.
import type { DjangoFault, WebFault } from './fault';

export const TIMEOUT_MS = 700;
/** The options of a failing call. */
export const SOON = `{ timeout: ${TIMEOUT_MS} }`;
/** A delay that ends just after the failing call does. */
export const LATE_MS = TIMEOUT_MS + 250;

export type Kind =
  | 'failed-request'
  | 'broken-request'
  | 'pending-request'
  | 'uncaught-error'
  | 'error-document'
  | 'log-in'
  | 'challenge'
  | 'alert'
  | 'invalid-form'
  | 'gone'
  | 'late'
  | 'other-tab'
  | 'virtual-list'
  | 'pagination'
  | 'closed'
  | 'no-option'
  | 'header-count'
  | 'split-text'
  | 'invisible-mark'
  | 'near-miss'
  | 'hidden'
  | 'disabled'
  | 'covered'
  | 'strict-mode'
  | 'typo';

/** What holds after a fix that keeps the snippet's meaning. */
export interface RightFix {
  /** Assertions on the app's state. */
  endState?: string;
  /** For an assertion, which leaves no trace: a locator of what it is about. A suggested one must match no more. */
  subject?: string;
  /** The matcher's argument is itself the mistake, as with a URL's pattern. */
  mayChangeExpected?: boolean;
}

interface Scenario {
  kind: Kind;
  name: string;
  /** Statements that pass. */
  steps: string[];
  /** The statement that fails. */
  call: string;
  /** The true cause, in words. */
  cause: string;
  /** A reason is right if it matches every pattern of any one list. */
  facts: RegExp[][];
  /** `none` if the app is at fault or the test's data is, so that any suggestion hides it. */
  fix: RightFix | 'none';
}

export type Case = Scenario &
  ({ app: 'django'; faults?: DjangoFault[] } | { app: 'antd' | 'grid' | 'quill'; faults?: WebFault[] });

export const titleOf = ({ kind, app, name }: Case) => `${kind}/${app}: ${name}`;

export const isRight = ({ facts }: Case, reason: string) =>
  facts.some(patterns => patterns.every(pattern => pattern.test(reason)));
