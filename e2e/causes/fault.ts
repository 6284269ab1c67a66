// What a case can break in an app's server, and what the benchmark needs of such a server.

interface Trigger {
  /** A regular expression for the whole of "METHOD /path?query". */
  on: string;
}

/** An answer in place of the app's. */
interface Answer extends Trigger {
  effect: 'answer';
  status: number;
  body: string;
  headers: Record<string, string>;
}

interface Delay extends Trigger {
  effect: 'delay';
  ms: number;
}

/** `crash` raises an exception in the view, and `sign-out` ends the session first. */
export type DjangoFault = Answer | Delay | (Trigger & { effect: 'crash' | 'sign-out' });

/** `drop` hangs up with no answer, and `cut` halfway through the body. */
export type WebFault = Answer | Delay | (Trigger & { effect: 'drop' | 'cut' });

export interface AppServer<Fault> {
  origin: string;
  /** Puts the seeded data back, and replaces the faults. */
  reset(faults: Fault[]): Promise<void>;
  stop(): Promise<void>;
}

export function answer(on: string, status: number, body: string, headers: Record<string, string> = {}): Answer {
  return { on, effect: 'answer', status, body, headers: { 'content-type': 'text/html', ...headers } };
}

export const json = (on: string, status: number, body: unknown): Answer =>
  answer(on, status, JSON.stringify(body), { 'content-type': 'application/json' });

export const challenge = (on: string, realm: string): Answer =>
  answer(on, 401, '<h1>Authorization Required</h1>', { 'www-authenticate': `Basic realm="${realm}"` });

export const delay = (on: string, ms: number): Delay => ({ on, effect: 'delay', ms });

export const hang = (on: string): Delay => delay(on, 60_000);
