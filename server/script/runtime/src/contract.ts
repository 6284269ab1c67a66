// What the snippet runtime and its Rust host say to each other. Mirrors `footlight_script::wire`.
// The host trusts nothing here: policy is checked on its side.
import type { Expectation, FilePayload, Point, Rect, State } from '../../../driver/engine/src/contract';
import type { Step } from '../../../driver/engine/src/steps';
import type { AssistRequest, Vocabulary } from './language/contract';

/** Pages, frames, workers, requests, handles and the rest draw their ids from one series. */
export type Id = number;
/** Bytes. */
export type Base64 = string;

/** `globalThis.__native` when the bundle starts. The bundle must take it and delete it. */
export interface Native {
  /** Sends one `Outgoing` message as JSON. */
  send(message: string): void;
  /** Monotonic milliseconds. */
  now(): number;
  /** Steps as JSON, to `getByRole('button', { name: 'Save' })`. With a language, it starts from `page` as in a test. */
  printLocator(steps: string, language?: 'javascript' | 'python' | 'java' | 'csharp'): string;
  /** Adds the filters of `locateOnlyVisible`. It takes and gives the JSON of steps. */
  onlyVisible(steps: string): string;
  /** Whether it is valid TypeScript. The text must be well formed. */
  parses(code: string): boolean;
  /** `UrlParts` as JSON, or undefined if it is no URL. */
  parseUrl(url: string, base: string | undefined): string | undefined;
  /** Applies a WHATWG setter, such as `pathname`, and gives `UrlParts` as JSON. */
  updateUrl(href: string, part: string, value: string): string;
  /** The text must be well formed. */
  encodeUtf8(text: string): Uint8Array;
  decodeUtf8(bytes: Uint8Array): string;
  /** The line and column in the user's own text of the innermost entry frame in a stack, as JSON `{ line, column }`. */
  locate(stack: string): string | undefined;
  /** Throws a SyntaxError whose message has the file, line and column. `dependencies` holds every literal specifier. */
  compileModule(path: string, source: string): { body: ModuleFunction; dependencies: string[] };
  /** `Place[]` as JSON: the frames of a stack that are in modules, mapped to their source. */
  frames(stack: string): string;
  /** Evaluates the bundle of `expect/jest.ts`, and gives its completion value. */
  loadJest(): unknown;
}

export interface Place {
  file: string;
  line: number;
  column: number;
}

/**
 * A module, compiled. Its body runs in strict mode inside `with (scope)`, where it finds its imports, `require`,
 * `module`, `exports`, `__dirname`, `__filename`, `$importMeta`, and `$load_` for a dynamic import.
 */
export type ModuleFunction = (scope: object, link: Link) => void;

/** Called before a module's body: `export` first, then the others in the order of the source. */
export interface Link {
  export(name: string, get: () => unknown): void;
  /** An imported name of `*` stands for the namespace. */
  import(specifier: string, names: [local: string, imported: string][]): void;
  /** Null stands for `export *`. */
  reexport(specifier: string, names: [exported: string, imported: string][] | null): void;
}

export type UrlParts = Record<
  | 'href'
  | 'origin'
  | 'protocol'
  | 'username'
  | 'password'
  | 'host'
  | 'hostname'
  | 'port'
  | 'pathname'
  | 'search'
  | 'hash',
  string
>;

/**
 * `globalThis.__runtime` when the bundle ends. The host takes it and deletes it. After each call the host
 * drains the job queue, then calls `nextWake`.
 */
export interface Runtime {
  /** One `Incoming` message as JSON. */
  receive(message: string): void;
  /** Called with each entry's text before it is compiled. Gives `Prepared` as JSON, unless it needs no change. */
  prepare(code: string, parses: boolean): string | undefined;
  /** Starts an entry, and sends `done` when it ends. `settings` is `EntrySettings` as JSON. */
  run(settings: string, entry: Entry): void;
  /** Starts a `PluginJob` or a `UseJob`, given as JSON, as `run` starts an entry. */
  job(settings: string, job: string): void;
  /**
   * The host has ended the entry itself, for Stop or for computing too long. Its pending calls and its timers are
   * dropped and never settle, so that it cannot resume. No `done` is sent. Those of earlier entries live on.
   */
  abandon(entryId: number): void;
  /** Called when a promise is rejected with no handler, and again if it gets one later. */
  trackRejection(promise: unknown, reason: unknown, isHandled: boolean): void;
  /** Runs the first timer that is due, if any. */
  fireTimer(): void;
  /** When `fireTimer` is next needed, on the clock of `Native.now`. */
  nextWake(): number | undefined;
}

/**
 * An entry, compiled. It first calls `keep` for each top-level name, which must then be a global (until the declaration
 * has run, `get` throws; one that never runs leaves the name as it was). `load` stands for `import` and gives the module.
 * It resolves to `[value]` if it ends in an expression, which is not yet awaited, and to undefined otherwise.
 */
export type Entry = (
  keep: (name: string, get: () => unknown, set: (value: unknown) => void) => void,
  load: Load,
) => Promise<[unknown] | undefined>;

export interface Load {
  (specifier: string): unknown;
  /** Awaited first, by an entry that imports anything but Playwright. */
  prepare(specifiers: string[]): Promise<void>;
}

export interface EntrySettings {
  entryId: number;
  /** The default for each operation and assertion. */
  timeoutMs: number;
  /** The default for each assertion, if it is another. */
  expectTimeoutMs?: number;
  /** What `page` is for this entry, unless the user has declared their own. It is 0 in a job that has no page. */
  page: Id;
  /** Counts the times that the Test tab has started over. A step sees only what was declared since. */
  generation?: number;
  isStep?: boolean;
  /** Whether the session's context is that of the user's own browser. */
  usesProfile?: boolean;
  /** All of `process.env`. */
  env: Record<string, string>;
  /** The project's folder. */
  project: string;
  platform: 'linux' | 'darwin' | 'win32';
}

export type ErrorCode =
  | 'TIMEOUT'
  | 'STRICT_MODE_VIOLATION'
  | 'ASSERTION_FAILED'
  | 'INVALID_SELECTOR'
  | 'NAVIGATION_FAILED'
  | 'SCRIPT_ERROR'
  | 'NOT_SUPPORTED'
  | 'NOT_ALLOWED'
  | 'CANCELLED'
  | 'BROWSER_DISCONNECTED'
  | 'LIMIT_EXCEEDED';

/** The host's messages are complete: `locator.click: Timeout 5000ms exceeded.`, then the call log. */
export interface Failure {
  code: ErrorCode;
  message: string;
  /** Passed on in `done`, with `line` and `column` added. `locator` holds the steps of the locator that failed. */
  details?: Record<string, unknown>;
}

export interface Outcome {
  kind: 'action' | 'extraction';
  /** A JSON type, `undefined`, `locator` (the value is its code), `image` (a data URL), or a further name such as `response`. */
  type: string;
  value?: unknown;
}

export type Outgoing =
  /**
   * `api` starts its error messages (`locator.click`). `title` is the call as code (`getByText('a').click()`); a call
   * with one shows in the call log. `timeout` is in ms, and 0 or absent means none.
   */
  | { type: 'call'; id: number; api: string; title?: string; timeout?: number; method: keyof Calls; params: unknown }
  /** Ends a pending call, with no reply: a `wait` that is over, or, with `error`, any call that failed or was aborted. */
  | { type: 'end'; id: number; error?: string }
  | { type: 'console'; level: string; text: string }
  | { type: 'done'; entryId: number; outcome?: Outcome; error?: Failure }
  | { type: 'assisted'; id: number; result: unknown };

export type Incoming =
  | { type: 'reply'; id: number; result?: unknown; error?: Failure }
  | { type: 'assist'; id: number; page: Id; request: AssistRequest }
  /** Events come before the reply of the call that caused them. A new worker first hears of what already exists. */
  | { type: 'event'; context: Id; event: HostEvent };

export interface Header {
  name: string;
  value: string;
}
export interface Size {
  width: number;
  height: number;
}
export interface Handle {
  id: Id;
  /** `JSHandle@node`, `Object`, `42` and the like. */
  preview: string;
  isElement: boolean;
  frame?: Id;
}
export interface Timing {
  startTime: number;
  domainLookupStart: number;
  domainLookupEnd: number;
  connectStart: number;
  secureConnectionStart: number;
  connectEnd: number;
  requestStart: number;
  responseStart: number;
  responseEnd: number;
}
export interface Location {
  url: string;
  line: number;
  column: number;
}
export type LoadState = 'commit' | 'domcontentloaded' | 'load' | 'networkidle';

export interface ResponseFacts {
  url: string;
  status: number;
  statusText: string;
  headers: Header[];
  timing: Timing;
  serverAddr: { ipAddress: string; port: number } | null;
  securityDetails: Record<string, unknown> | null;
}

export type HostEvent =
  /** The first that is heard of a context. It comes again when its options change. */
  | {
      name: 'configured';
      baseURL?: string;
      testIdAttribute: string;
      browserVersion: string;
      isMobile: boolean;
      hasTouch: boolean;
    }
  /** After the `pageClosed` of its pages. It also comes when the browser dies. */
  | { name: 'contextClosed' }
  /** `frames` has the main frame first. */
  | { name: 'page'; page: Id; opener?: Id; viewport: Size | null; frames: FrameFacts[] }
  | { name: 'viewport'; page: Id; viewport: Size | null }
  | { name: 'pageClosed' | 'pageCrashed'; page: Id }
  | { name: 'frameAttached'; page: Id; frame: FrameFacts }
  | { name: 'frameDetached'; frame: Id }
  /** A new document has only the state `commit`. `request` is the one that loaded it. */
  | { name: 'frameNavigated'; frame: Id; url: string; frameName: string; newDocument: boolean; request?: Id }
  | { name: 'navigationFailed'; frame: Id; url: string; error: string }
  | { name: 'loadState'; frame: Id; state: LoadState }
  | {
      name: 'request';
      request: Id;
      /** It has a page and a frame, or else a service worker. */
      page?: Id;
      frame?: Id;
      serviceWorker?: Id;
      url: string;
      method: string;
      resourceType: string;
      headers: Header[];
      postData?: Base64;
      isNavigation: boolean;
      redirectedFrom?: Id;
    }
  | ({ name: 'response'; request: Id; httpVersion: string; fromServiceWorker: boolean } & ResponseFacts)
  | { name: 'requestFinished'; request: Id; responseEnd: number }
  | { name: 'requestFailed'; request: Id; errorText: string }
  /** The request is held until `continueRequest`, `fulfillRequest` or `abortRequest`. */
  | { name: 'route'; request: Id }
  | { name: 'dialog'; dialog: Id; page: Id; kind: string; message: string; defaultValue: string }
  | { name: 'dialogClosed'; dialog: Id }
  | { name: 'fileChooser'; page: Id; element: Handle; multiple: boolean }
  | { name: 'download'; download: Id; page: Id; url: string; suggestedFilename: string }
  | {
      name: 'console';
      /** A service worker has none. */
      page?: Id;
      worker?: Id;
      kind: string;
      text: string;
      args: Handle[];
      location: Location;
      timestamp: number;
    }
  | { name: 'pageError'; page: Id; errorName: string; message: string; stack: string; location: Location }
  | { name: 'worker'; worker: Id; page: Id; url: string }
  | { name: 'serviceWorker'; worker: Id; url: string }
  | { name: 'workerClosed'; worker: Id }
  | { name: 'webSocket'; socket: Id; page: Id; url: string }
  | { name: 'webSocketFrame'; socket: Id; sent: boolean; binary: boolean; data: string }
  | { name: 'webSocketError'; socket: Id; error: string }
  | { name: 'webSocketClosed'; socket: Id }
  /** The page called `globalThis.__footlightBinding(payload)`. */
  | { name: 'binding'; frame: Id; payload: string }
  /** The action waits for `locatorHandlerDone`. */
  | { name: 'locatorHandler'; page: Id; handler: Id };

export interface FrameFacts {
  id: Id;
  parent?: Id;
  name: string;
  url: string;
  loadStates: LoadState[];
}

/** The elements that a call is about. An `ElementHandle` is a `root` with no steps. */
export interface Target {
  frame: Id;
  root?: Id;
  steps: Step[];
  strict: boolean;
}

type Modifier = 'Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift';
type Button = 'left' | 'right' | 'middle';
export interface PointerOptions {
  button?: Button;
  clickCount?: number;
  delay?: number;
  force?: boolean;
  modifiers?: Modifier[];
  noWaitAfter?: boolean;
  position?: Point;
  scroll?: 'auto' | 'none';
  steps?: number;
  trial?: boolean;
}
/** Paths are the host's to check and read. */
export type Files = { paths: string[] } | { payloads: FilePayload[] };

/**
 * What runs in the page's own world. `function` and `expression` are the user's, and need the evaluate switch.
 * `builtin` names a file of `driver/engine/src/page-scripts`, whose default export is called. It needs no switch,
 * so none of those may run text as code.
 */
export type PageCode = { function: string } | { expression: string } | { builtin: string };

export interface Evaluation {
  /** Where it runs. The element, the array of elements or the handle is the function's first argument. */
  on: { frame: Id } | { worker: Id } | { handle: Id } | { element: Target } | { elements: Target };
  code: PageCode;
  /** Encoded by the codec that `page-scripts/evaluate.ts` shares; it refers to `handles` by index. */
  arg: unknown;
  handles: Id[];
}

export interface Proxy {
  server: string;
  username?: string;
  password?: string;
}

export interface ScreenshotOptions {
  type?: 'png' | 'jpeg' | 'webp';
  quality?: number;
  fullPage?: boolean;
  clip?: Rect;
  omitBackground?: boolean;
  scale?: 'css' | 'device';
  caret?: 'hide' | 'initial';
  animations?: 'disabled' | 'allow';
  style?: string;
  mask?: Target[];
  maskColor?: string;
}

type On<Params = unknown> = { target: Target } & Params;
type OnPage<Params = unknown> = { page: Id } & Params;
type OnContext<Params = unknown> = { context: Id } & Params;
/** For one page, or for the whole context if `page` is absent. */
type Scoped<Params = unknown> = OnContext<{ page?: Id } & Params>;
type Navigation<Params = unknown> = { waitUntil?: LoadState } & Params;
type Json = Record<string, unknown>;

/** Each call as `[params, result]`. The host checks the types of the params and names a wrong one. No result comes as null. */
export interface Calls {
  /** Does nothing until `end`, its timeout, or the closing of `page` or `context`. `log` goes in its call log: `waiting for event "popup"`. */
  wait: [{ page?: Id; context?: Id; log: string[] }, never];

  count: [On, number];
  readAll: [On<{ what: 'textContent' | 'innerText' }>, string[]];
  read: [On<{ what: 'textContent' | 'innerText' | 'innerHTML' | 'inputValue' }>, string | null];
  getAttribute: [On<{ name: string }>, string | null];
  is: [On<{ state: State }>, boolean];
  boundingBox: [On, Rect | null];
  /** With `handle`, gives the element if one is there at the end. */
  waitFor: [
    On<{ state: Exclude<State, 'checked'> | 'attached' | 'detached' | 'stable'; handle?: boolean }>,
    Handle | null,
  ];
  query: [On, Handle | null];
  queryAll: [On, Handle[]];
  /** A failed assertion is a result, for the runtime to word. `error` is a strict-mode violation or the like, which ends the retries. */
  expect: [
    On<{ expectation: Expectation }>,
    { pass: boolean; timedOut: boolean; received?: unknown; error?: string; log: string[] },
  ];
  ariaSnapshot: [On<{ mode?: 'default' | 'ai'; depth?: number; boxes?: boolean; json?: boolean }>, unknown];
  normalize: [On, Step[]];
  /** The words on offer inside the target's matches, or in the document if it has no steps. */
  vocabulary: [On<{ of: Vocabulary; role?: string; containing: string }>, { word: string; count: number }[]];
  /** Outlines the matches in the live view. */
  highlight: [On<{ style?: string }>, null];
  /** With no target, hides all of the page's. */
  hideHighlight: [OnPage<{ target?: Target }>, null];

  click: [On<PointerOptions>, null];
  hover: [On<PointerOptions>, null];
  tap: [On<PointerOptions>, null];
  setChecked: [On<PointerOptions & { checked: boolean }>, null];
  dragTo: [On<PointerOptions & { to: Target; sourcePosition?: Point; targetPosition?: Point }>, null];
  drop: [On<{ files?: Files; data?: Record<string, string>; position?: Point }>, null];
  fill: [On<{ value: string; force?: boolean }>, null];
  press: [On<{ key: string; delay?: number; noWaitAfter?: boolean }>, null];
  type: [On<{ text: string; delay?: number }>, null];
  focus: [On, null];
  blur: [On, null];
  selectText: [On<{ force?: boolean }>, null];
  /** An option's `element` is a handle. */
  selectOption: [
    On<{
      options: { valueOrLabel?: string; value?: string; label?: string; index?: number; element?: Id }[];
      force?: boolean;
    }>,
    string[],
  ];
  setInputFiles: [On<{ files: Files }>, null];
  scrollIntoView: [On, null];
  screenshot: [OnPage<{ target?: Target } & ScreenshotOptions>, Base64];

  keyDown: [OnPage<{ key: string }>, null];
  keyUp: [OnPage<{ key: string }>, null];
  keyPress: [OnPage<{ key: string; delay?: number }>, null];
  keyType: [OnPage<{ text: string; delay?: number }>, null];
  insertText: [OnPage<{ text: string }>, null];
  mouseMove: [OnPage<Point & { steps?: number }>, null];
  mouseDown: [OnPage<{ button?: Button; clickCount?: number }>, null];
  mouseUp: [OnPage<{ button?: Button; clickCount?: number }>, null];
  mouseClick: [OnPage<Point & { button?: Button; clickCount?: number; delay?: number }>, null];
  mouseWheel: [OnPage<{ deltaX: number; deltaY: number }>, null];
  touchTap: [OnPage<Point>, null];

  /** Gives the encoded value. */
  evaluate: [Evaluation, string];
  evaluateHandle: [Evaluation, Handle];
  /** Repeats until the result is truthy, through navigations. */
  waitForFunction: [Evaluation & { pollingMs?: number }, Handle];
  getProperties: [{ handle: Id }, { name: string; handle: Handle }[]];
  disposeHandle: [{ handle: Id }, null];
  contentFrame: [{ handle: Id }, Id | null];
  frameElement: [{ frame: Id }, Handle];
  /** An `expression` is run as a script; a function is called with `arg`, as in `evaluate`. */
  addInitScript: [Scoped<{ code: PageCode; arg: unknown }>, Id];
  removeInitScript: [OnContext<{ script: Id }>, null];
  /** Puts `__footlightBinding` in every document of the context, present and future, ahead of the init scripts. */
  enableBinding: [OnContext, null];

  /** These give the request of the main response. `url` is resolved against the base URL by the host. */
  goto: [Navigation<{ frame: Id; url: string; referer?: string }>, Id | null];
  reload: [Navigation<OnPage>, Id | null];
  goHistory: [Navigation<OnPage<{ delta: 1 | -1 }>>, Id | null];
  setContent: [Navigation<{ frame: Id; html: string }>, null];
  title: [{ frame: Id }, string];
  content: [{ frame: Id; includeShadow?: boolean }, string];
  webStorage: [
    OnPage<{
      area: 'local' | 'session';
      action: 'items' | 'get' | 'set' | 'remove' | 'clear';
      key?: string;
      value?: string;
    }>,
    unknown,
  ];

  /** Has no page, and the options and storage state of the command line. */
  newContext: [{ proxy?: Proxy }, Id];
  closeContext: [OnContext, null];
  newPage: [OnContext<Json>, Id];
  closePage: [OnPage<{ runBeforeUnload?: boolean }>, null];
  bringToFront: [OnPage, null];
  requestGC: [OnPage, null];
  /** Takes the options of `page.pdf`, less `path`. */
  pdf: [OnPage<Json>, Base64];
  setViewportSize: [OnPage<Size>, null];
  /** Takes the options of `page.emulateMedia`. */
  emulateMedia: [OnPage<Json>, null];
  setExtraHTTPHeaders: [Scoped<{ headers: Record<string, string> }>, null];
  /**
   * Changes context options, under Playwright's names: acceptDownloads, baseURL, bypassCSP, colorScheme, contrast,
   * deviceScaleFactor, extraHTTPHeaders, forcedColors, geolocation, hasTouch, httpCredentials (a list),
   * ignoreHTTPSErrors, isMobile, javaScriptEnabled, locale, offline, reducedMotion, screen, serviceWorkers,
   * testIdAttribute, timezoneId, userAgent, viewport.
   */
  configure: [OnContext<{ options: Json }>, null];
  grantPermissions: [OnContext<{ permissions: string[]; origin?: string }>, null];
  clearPermissions: [OnContext, null];
  cookies: [OnContext<{ urls: string[] }>, Json[]];
  addCookies: [OnContext<{ cookies: Json[] }>, null];
  /** Takes cookies as `cookies` gave them. */
  deleteCookies: [OnContext<{ cookies: Json[] }>, null];
  storageState: [OnContext<{ indexedDB?: boolean }>, Json];
  setStorageState: [OnContext<{ state: Json }>, null];

  /** Whether a snippet has a listener. Without one, the host dismisses a dialog or shows it to the person. */
  listen: [Scoped<{ event: 'dialog' | 'filechooser'; listening: boolean }>, null];
  answerDialog: [OnContext<{ dialog: Id; accept: boolean; promptText?: string }>, null];
  addLocatorHandler: [OnPage<{ target: Target; noWaitAfter?: boolean }>, Id];
  locatorHandlerDone: [OnPage<{ handler: Id; remove: boolean }>, null];
  removeLocatorHandler: [OnPage<{ handler: Id }>, null];

  /** While on, every request of the page or context raises `route`. */
  intercept: [Scoped<{ enabled: boolean }>, null];
  continueRequest: [{ request: Id; url?: string; method?: string; headers?: Header[]; postData?: Base64 }, null];
  fulfillRequest: [{ request: Id; status: number; headers: Header[]; body: Base64 }, null];
  abortRequest: [{ request: Id; errorCode: string }, null];
  /** Waits for the request to finish. */
  responseBody: [{ request: Id }, Base64];
  /** The headers as they were on the wire, cookies included. */
  rawHeaders: [{ request: Id; of: 'request' | 'response' }, Header[]];
  requestSizes: [{ request: Id }, Json];
  /** An HTTP request with the context's cookies, base URL, headers, credentials and proxy. */
  fetch: [
    {
      context: Id;
      url: string;
      method: string;
      headers: Header[];
      body?: Base64;
      maxRedirects?: number;
      maxRetries?: number;
      ignoreHTTPSErrors?: boolean;
      /** Neither sends nor stores the context's cookies. */
      withoutCookies?: boolean;
    },
    ResponseFacts & { body: Base64; log: string[] },
  ];

  /** Waits for its end. */
  downloadResult: [{ download: Id }, { path: string; failure: string | null }];
  saveDownload: [{ download: Id; path: string }, null];
  readDownload: [{ download: Id }, Base64];
  cancelDownload: [{ download: Id }, null];
  deleteDownload: [{ download: Id }, null];
  /** Only inside the project folder. */
  readFile: [{ path: string }, { data: Base64; mimeType: string }];
  writeFile: [{ path: string; data: Base64 }, null];
  /** Resolves a specifier from the file `from`, or from the project folder. A package is NOT_SUPPORTED. */
  readModule: [{ specifier: string; from: string | null }, { path: string; source: string }];
}
