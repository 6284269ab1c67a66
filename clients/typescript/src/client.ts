// The agent methods of one session.
import { type Connection, openConnection } from './connection.js';
import { FootlightError } from './error.js';
import type { AgentMethods, ConsoleMethods, CreatedSession } from './generated.js';
import { Handle, type RoleOptions, roleSelector } from './handle.js';
import type * as types from './types.js';
import type { ActionResult, Timed } from './types.js';

export interface ConnectOptions {
  /** That of `--token`, unless the address has it. */
  token?: string;
  /** `default` is the one that the console shows. A `fresh` one is closed with the client. */
  session?: 'default' | 'fresh' | { id: string };
  /** What `navigate('/path')` starts from in a fresh session. */
  baseUrl?: string;
}

type Methods = AgentMethods & Pick<ConsoleMethods, 'cancel' | 'closeSession'>;
/** The params of a method, less those that are passed by position. */
type Options<Method extends keyof Methods, Positional extends keyof Methods[Method]['params'] = never> = Omit<
  Methods[Method]['params'],
  Positional
> &
  Timed;
type ErrorListener = (error: types.PageError) => void;

export async function connect(address = 'localhost:8080', options: ConnectOptions = {}): Promise<Client> {
  const { token, session = 'default', baseUrl } = options;
  if (baseUrl !== undefined && session !== 'fresh') {
    throw new FootlightError('INVALID_REQUEST', "baseUrl needs session: 'fresh'.");
  }
  const connection = await openConnection(address, token);
  try {
    if (session === 'default') return new Client(connection, undefined, false);
    if (session === 'fresh') {
      const { sessionId } = (await connection.call('createSession', { baseUrl })) as CreatedSession;
      return new Client(connection, sessionId, true);
    }
    // Fails now if there is no such session.
    await connection.call('getTest', { sessionId: session.id });
    return new Client(connection, session.id, false);
  } catch (error) {
    await connection.close();
    throw error;
  }
}

export class Client {
  readonly #connection: Connection;
  readonly #errorListeners = new Set<ErrorListener>();
  #ownsSession: boolean;

  /** Use `connect`. */
  constructor(
    connection: Connection,
    /** Undefined for the default session. */
    readonly sessionId: string | undefined,
    ownsSession: boolean,
  ) {
    this.#connection = connection;
    this.#ownsSession = ownsSession;
    connection.onEvent((method, params) => {
      if (method === 'pageError') this.#errorListeners.forEach(listener => listener(params as types.PageError));
    });
  }

  /** Any method of the protocol, in this session. */
  async call<Result = unknown>(method: string, params: object = {}): Promise<Result> {
    return (await this.#connection.call(method, { sessionId: this.sessionId, ...params })) as Result;
  }

  #call<Method extends keyof Methods>(
    method: Method,
    params?: Methods[Method]['params'],
  ): Promise<Methods[Method]['result']> {
    return this.call(method, params);
  }

  /** Runs Playwright code as the console does. */
  execute<Value = unknown>(code: string, options?: Timed): Promise<types.Execution<Value>> {
    return this.call('execute', { code, ...options });
  }

  /** Whatever is running or waiting in the session ends with `CANCELLED`. */
  async cancel(): Promise<void> {
    await this.#call('cancel');
  }

  async close(): Promise<void> {
    const ownsSession = this.#ownsSession;
    this.#ownsSession = false;
    // The server, or the session, may have gone already.
    if (ownsSession) await this.#call('closeSession').catch(() => undefined);
    await this.#connection.close();
  }

  getByRole(role: string, options: RoleOptions = {}): Handle {
    return new Handle(this, roleSelector(role, options));
  }

  listElements(filter: types.ElementFilter & Timed = {}): Promise<types.ElementList> {
    return this.#call('listElements', filter);
  }

  getElementDetails(elementId: string, options?: Timed): Promise<types.ElementDetails> {
    return this.#call('getElementDetails', { elementId, ...options });
  }

  getTreeSnapshot(options?: Options<'getTreeSnapshot'>): Promise<types.TreeSnapshot> {
    return this.#call('getTreeSnapshot', options);
  }

  getScreenSummary(options?: Timed): Promise<types.ScreenSummary> {
    return this.#call('getScreenSummary', options);
  }

  tap(selector: string, options?: Timed): Promise<ActionResult> {
    return this.#call('tap', { selector, ...options });
  }

  tapElement(elementId: string, options?: Timed): Promise<ActionResult> {
    return this.#call('tapElement', { elementId, ...options });
  }

  doubleTap(selector: string, options?: Timed): Promise<ActionResult> {
    return this.#call('doubleTap', { selector, ...options });
  }

  longPress(selector: string, options?: Options<'longPress', 'selector'>): Promise<ActionResult> {
    return this.#call('longPress', { selector, ...options });
  }

  enterText(
    selector: string,
    text: string,
    options?: Options<'enterText', 'selector' | 'text'>,
  ): Promise<ActionResult> {
    return this.#call('enterText', { selector, text, ...options });
  }

  /** With no selector, presses Enter wherever the focus is. */
  submit(selector?: string, options?: Timed): Promise<ActionResult> {
    return this.#call('submit', { selector, ...options });
  }

  /** `amount` is in CSS pixels, and is most of a screenful by default. */
  scroll(direction: types.Direction, options?: Options<'scroll', 'direction'>): Promise<ActionResult> {
    return this.#call('scroll', { direction, ...options });
  }

  drag(fromSelector: string, toSelector: string, options?: Timed): Promise<ActionResult> {
    return this.#call('drag', { fromSelector, toSelector, ...options });
  }

  navigate(url: string, options?: Timed): Promise<ActionResult> {
    return this.#call('navigate', { url, ...options });
  }

  navigateBack(options?: Timed): Promise<ActionResult> {
    return this.#call('navigateBack', options);
  }

  answerDialog(accept: boolean, options?: Options<'answerDialog', 'accept'>): Promise<ActionResult> {
    return this.#call('answerDialog', { accept, ...options });
  }

  waitForElement(selector: string, options?: Timed): Promise<ActionResult> {
    return this.#call('waitForElement', { selector, ...options });
  }

  waitForNoElement(selector: string, options?: Timed): Promise<ActionResult> {
    return this.#call('waitForNoElement', { selector, ...options });
  }

  waitForText(text: string, options?: Timed): Promise<ActionResult> {
    return this.#call('waitForText', { text, ...options });
  }

  waitForRoute(routeName: string, options?: Timed): Promise<ActionResult> {
    return this.#call('waitForRoute', { routeName, ...options });
  }

  async getErrors(options?: Options<'getErrors'>): Promise<types.PageError[]> {
    return (await this.#call('getErrors', options)).errors;
  }

  /** `listener` gets each new error, until the function that this returns is called. */
  async subscribeErrors(listener: ErrorListener): Promise<() => Promise<void>> {
    // Its own function, so that one listener may be subscribed twice.
    const own: ErrorListener = error => listener(error);
    this.#errorListeners.add(own);
    await this.#call('subscribeErrors');
    return async () => {
      if (this.#errorListeners.delete(own) && !this.#errorListeners.size) await this.#call('unsubscribeErrors');
    };
  }

  /** Of `level` and above. */
  async getLogs(options?: Options<'getLogs'>): Promise<types.LogLine[]> {
    return (await this.#call('getLogs', options)).logs;
  }

  getPerformanceMetrics(options?: Options<'getPerformanceMetrics'>): Promise<types.PerformanceMetrics> {
    return this.#call('getPerformanceMetrics', options);
  }

  /** The bytes of a PNG. */
  async captureScreenshot(options?: Options<'captureScreenshot'>): Promise<Uint8Array> {
    return Buffer.from((await this.#call('captureScreenshot', options)).base64, 'base64');
  }

  resetAppState(options?: Timed): Promise<ActionResult> {
    return this.#call('resetAppState', options);
  }

  async setConfig(config: types.Config): Promise<void> {
    await this.#call('setConfig', config);
  }
}
