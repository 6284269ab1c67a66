// Generated from Rust by scripts/generate. Do not edit.

/**
 * One that a snippet or a step has set.
 */
export type ActiveRoute = {
  id: number;
  /**
   * Such as `page.route('/api/orders')`.
   */
  code: string;
  /**
   * How many requests it has been given.
   */
  hits: number;
};

/**
 * None of these runs the user's code.
 */
export type AssistRequest =
  | { op: 'locate'; code: string }
  | { op: 'complete'; before: string }
  | { op: 'translate'; code: string }
  | { op: 'repair'; code: string; failed: Array<Step>; fixes: Array<Array<Step>> }
  | { op: 'routes'; remove: number | null };

export type AssistedMessage = { id: number; result: JsonValue };

/**
 * What a wait that has no locator is for.
 */
export type Awaited = {
  kind: AwaitedKind;
  /**
   * A glob, a URL, or the source of a regular expression. A predicate has none.
   */
  pattern?: string;
  isRegex: boolean;
};

export type AwaitedKind = 'request' | 'response' | 'url';

/**
 * Stands for the reply's body, as the whole result or as its member `body`.
 */
export type Body = Uint8Array;

export type Button = 'left' | 'right' | 'middle';

export type Call =
  | { wait: { log: Array<string>; awaited?: Awaited } }
  | { count: object }
  | { readAll: { what: ReadKind } }
  | { read: { what: ReadKind } }
  | { getAttribute: { name: string } }
  | { is: { state: State } }
  | { boundingBox: object }
  | { waitFor: { state: WaitState; handle?: boolean } }
  | { query: object }
  | { queryAll: object }
  | { expect: { expectation: Expectation } }
  | { ariaSnapshot: SnapshotOptions }
  | { normalize: object }
  | { vocabulary: VocabularyQuery }
  | { highlight: { style?: string } }
  | { hideHighlight: object }
  | { click: PointerOptions }
  | { hover: PointerOptions }
  | { tap: PointerOptions }
  | {
      setChecked: {
        checked: boolean;
        force: boolean;
        modifiers?: Array<Modifier>;
        noWaitAfter: boolean;
        position?: Point;
        scroll?: string;
        trial: boolean;
        button: Button;
        clickCount?: number;
        delay?: number;
        steps?: number;
      };
    }
  | {
      dragTo: {
        to: Target;
        sourcePosition?: Point;
        targetPosition?: Point;
        force: boolean;
        modifiers?: Array<Modifier>;
        noWaitAfter: boolean;
        position?: Point;
        scroll?: string;
        trial: boolean;
        button: Button;
        clickCount?: number;
        delay?: number;
        steps?: number;
      };
    }
  | { drop: { files?: Files; data?: { [key in string]: string }; position?: Point } }
  | { fill: { value: string; force?: boolean } }
  | { press: { key: string; delay?: number; noWaitAfter?: boolean } }
  | { type: { text: string; delay?: number } }
  | { focus: object }
  | { blur: object }
  | { selectText: { force?: boolean } }
  | { selectOption: { options: Array<OptionQuery>; force?: boolean } }
  | { setInputFiles: { files: Files } }
  | { scrollIntoView: object }
  | {
      screenshot: {
        mask?: Array<Target>;
        type?: string;
        quality?: number;
        fullPage: boolean;
        clip?: Rect;
        omitBackground: boolean;
        scale?: string;
        caret?: string;
        animations?: string;
        style?: string;
        maskColor?: string;
      };
    }
  | { keyDown: { key: string } }
  | { keyUp: { key: string } }
  | { keyPress: { key: string; delay?: number } }
  | { keyType: { text: string; delay?: number } }
  | { insertText: { text: string } }
  | { mouseMove: { x: number; y: number; steps?: number } }
  | { mouseDown: ClickOptions }
  | { mouseUp: ClickOptions }
  | { mouseClick: { x: number; y: number; button: Button; clickCount?: number; delay?: number; steps?: number } }
  | { mouseWheel: { deltaX: number; deltaY: number } }
  | { touchTap: Point }
  | { evaluate: Evaluate }
  | { evaluateHandle: Evaluate }
  | { waitForFunction: Evaluate }
  | { getProperties: object }
  | { disposeHandle: { handle: number } }
  | { contentFrame: object }
  | { ownerFrame: object }
  | { frameElement: object }
  | { addInitScript: { code: PageCode; arg: JsonValue } }
  | { removeInitScript: { script: number } }
  | { enableBinding: object }
  | { goto: { url: string; referer?: string; waitUntil?: LoadState } }
  | { reload: { waitUntil?: LoadState } }
  | { goHistory: { delta: number; waitUntil?: LoadState } }
  | { setContent: { html: string; waitUntil?: LoadState } }
  | { title: object }
  | { content: { includeShadow?: boolean } }
  | { webStorage: WebStorageOp }
  | { newContext: { proxy?: ProxySetting } }
  | { closeContext: object }
  | { newPage: object }
  | { closePage: { runBeforeUnload?: boolean } }
  | { bringToFront: object }
  | { requestGC: object }
  | { pdf: PdfOptions }
  | { setViewportSize: { width: number; height: number } }
  | { emulateMedia: { [key in string]: JsonValue } }
  | { setExtraHTTPHeaders: { headers: { [key in string]: string } } }
  | { configure: { options: { [key in string]: JsonValue } } }
  | { grantPermissions: { permissions: Array<string>; origin?: string } }
  | { clearPermissions: object }
  | { cookies: { urls: Array<string> } }
  | { addCookies: { cookies: Array<Cookie> } }
  | { deleteCookies: { cookies: Array<Cookie> } }
  | { storageState: { indexedDB?: boolean } }
  | { setStorageState: { state: StorageState } }
  | { listen: { event: Question; listening: boolean } }
  | { answerDialog: { dialog: number; accept: boolean; promptText?: string } }
  | { addLocatorHandler: { noWaitAfter?: boolean } }
  | { locatorHandlerDone: { handler: number; remove: boolean } }
  | { removeLocatorHandler: { handler: number } }
  | { intercept: { enabled: boolean } }
  | { continueRequest: Overrides }
  | { fulfillRequest: Fulfilment }
  | { redirectRequest: { url: string } }
  | { abortRequest: { errorCode: string } }
  | { responseBody: object }
  | { rawHeaders: { of: Side } }
  | { requestSizes: object }
  | { fetch: FetchRequest }
  | { startTracing: object }
  | { stopTracing: { path?: string } }
  | { downloadResult: object }
  | { saveDownload: { path: string } }
  | { readDownload: object }
  | { cancelDownload: object }
  | { deleteDownload: object }
  | { readModule: { specifier: string; from?: string | null } }
  | { readFile: { path: string } }
  | { readHar: { path: string; attachment?: string } }
  | { writeHar: { path: string; text: string } }
  | { writeFile: { path: string; data: string } };

export type CallMessage = {
  id: number;
  /**
   * Starts its error messages: `locator.click`.
   */
  api: string;
  /**
   * The call as code: `getByText('a').click()`. A call with one shows in the call log.
   */
  title?: string;
  /**
   * In milliseconds. 0 or absent means none.
   */
  timeout?: number;
  method: string;
  params: unknown;
};

export type ClickOptions = { button: Button; clickCount?: number; delay?: number; steps?: number };

export type Completion = {
  label: string;
  detail?: string;
  kind: CompletionKind;
  /**
   * Inserted in place of the label; `$0` marks the cursor.
   */
  insert?: string;
};

export type CompletionKind = 'method' | 'property' | 'variable' | 'option' | 'value';

export type Completions = {
  /**
   * The UTF-16 offset where the text to replace starts. It ends at the cursor.
   */
  from: number;
  options: Array<Completion>;
};

export type ConsoleMessage = { level: string; text: string };

export type Cookie = {
  name: string;
  value: string;
  /**
   * When adding, stands for `domain`, `path` and `secure`.
   */
  url: string | null;
  domain: string | null;
  path: string | null;
  /**
   * Unix seconds, or -1 for a session cookie.
   */
  expires: number | null;
  httpOnly: boolean;
  secure: boolean;
  sameSite: string | null;
  partitionKey?: JsonValue;
  /**
   * The other half of a partition's key.
   */
  _crHasCrossSiteAncestor?: boolean;
};

export type Details = {
  /**
   * Of the snippet, the selector or the file, counted from 1.
   */
  line?: number;
  column?: number;
  locator?: FailedLocator;
  explanation?: Explanation;
  /**
   * The switch that would cure it.
   */
  allow?: Permission;
  /**
   * What ran, when the entry was in another of Playwright's languages.
   */
  javascript?: string;
  /**
   * The names of those that need a value first.
   */
  secrets?: Array<string>;
  /**
   * Their values are all that it wants, so nothing is to be run again.
   */
  onlyAsks?: boolean;
  /**
   * How many unsaved steps a restore would drop.
   */
  droppedSteps?: number;
  /**
   * The path that needs `overwrite`.
   */
  conflict?: string;
  /**
   * Those that cannot be exported, counted from 1.
   */
  steps?: Array<number>;
  /**
   * The path of the one that has failed.
   */
  plugin?: string;
  /**
   * Of an agent method.
   */
  selector?: string;
  elementId?: string;
  /**
   * The first of those that a selector matches.
   */
  elements?: Array<PageElement>;
};

export type DoneMessage = {
  entryId: number;
  outcome?: Outcome;
  error?: Failure;
  /**
   * The worker could not interrupt the entry, and is ending itself.
   */
  workerEnded: boolean;
};

export type DownloadResult = { path: string; failure: string | null };

/**
 * Names one element for as long as it lives, and never another.
 */
export type ElementRef = { document: number; element: number };

/**
 * Ends a pending call, with no reply: a `wait` that is over or, with `error`, any call that failed or was aborted.
 */
export type EndMessage = { id: number; error?: string };

export type EntrySettings = {
  entryId: number;
  /**
   * The default for each operation and assertion.
   */
  timeoutMs: number;
  /**
   * The default for each assertion, if it is another.
   */
  expectTimeoutMs?: number;
  /**
   * What `page` is for this entry, unless the user has declared their own. It is 0 in a job that has no page.
   */
  page: number;
  /**
   * All of `process.env`.
   */
  env: { [key in string]: string };
  /**
   * Counts the times that the Test tab has started over. A step sees only what was declared since.
   */
  generation: number;
  isStep: boolean;
  /**
   * Whether the session's context is that of the user's own browser.
   */
  usesProfile: boolean;
  /**
   * The project's folder.
   */
  project: string;
  /**
   * Node's name for it, such as `darwin`.
   */
  platform: string;
};

export type ErrorCode =
  | 'SYNTAX_ERROR'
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
  | 'LIMIT_EXCEEDED'
  | 'INVALID_REQUEST'
  | 'ELEMENT_NOT_FOUND'
  | 'STORAGE_FAILED'
  | 'MODEL_FAILED'
  | 'UNKNOWN_METHOD';

export type Evaluate = {
  /**
   * The element, the array of elements or the handle is the function's first argument.
   */
  on: EvaluationScope;
  /**
   * A `builtin` names a file of `page-scripts`. Any other code is the user's, and needs the evaluate switch.
   */
  code: PageCode;
  /**
   * Encoded by the codec that `page-scripts/evaluate.ts` shares. It refers to `handles` by index.
   */
  arg: JsonValue;
  handles: Array<number>;
  pollingMs?: number;
};

export type EvaluationScope =
  { frame: number } | { worker: number } | { handle: number } | { element: Target } | { elements: Target };

export type Event =
  | {
      name: 'configured';
      baseURL?: string;
      testIdAttribute: string;
      browserVersion: string;
      isMobile: boolean;
      hasTouch: boolean;
    }
  | { name: 'page'; page: number; opener?: number; viewport: Size | null; frames: Array<FrameFacts> }
  | { name: 'viewport'; page: number; viewport: Size | null }
  | { name: 'tabChanged'; page: number }
  | { name: 'pageClosed'; page: number }
  | { name: 'pageCrashed'; page: number }
  | { name: 'frameAttached'; page: number; frame: FrameFacts }
  | { name: 'frameDetached'; frame: number }
  | { name: 'frameNavigated'; frame: number; url: string; frameName: string; newDocument: boolean; request?: number }
  | { name: 'navigationFailed'; frame: number; url: string; error: string }
  | { name: 'loadState'; frame: number; state: LoadState }
  | ({
      name: 'request';
      request: number;
      url: string;
      method: string;
      resourceType: string;
      headers: Array<Header>;
      postData?: string;
      isNavigation: boolean;
      redirectedFrom?: number;
    } & ({ page: number; frame: number } | { serviceWorker: number }))
  | {
      name: 'response';
      request: number;
      httpVersion: string;
      fromServiceWorker: boolean;
      url: string;
      status: number;
      statusText: string;
      headers: Array<Header>;
      timing: Timing;
      serverAddr: ServerAddress | null;
      securityDetails: JsonValue | null;
    }
  | { name: 'requestFinished'; request: number; responseEnd: number }
  | { name: 'requestFailed'; request: number; errorText: string }
  | { name: 'route'; request: number }
  | { name: 'dialog'; dialog: number; page: number; kind: string; message: string; defaultValue: string }
  | {
      name: 'dialogClosed';
      dialog: number;
      page: number;
      kind: string;
      message: string;
      defaultValue: string;
      accepted: boolean;
      text: string;
    }
  | { name: 'fileChooser'; page: number; element: Handle; multiple: boolean }
  | { name: 'download'; download: number; page: number; url: string; suggestedFilename: string }
  | {
      name: 'console';
      /**
       * A service worker has none.
       */
      page?: number;
      worker?: number;
      kind: string;
      text: string;
      args: Array<Handle>;
      location: Location;
      timestamp: number;
    }
  | { name: 'pageError'; page: number; errorName: string; message: string; stack: string; location: Location }
  | { name: 'worker'; worker: number; page: number; url: string }
  | { name: 'serviceWorker'; worker: number; url: string }
  | { name: 'workerClosed'; worker: number }
  | { name: 'webSocket'; socket: number; page: number; url: string }
  | { name: 'webSocketFrame'; socket: number; sent: boolean; binary: boolean; data: string }
  | { name: 'webSocketError'; socket: number; error: string }
  | { name: 'webSocketClosed'; socket: number }
  | { name: 'binding'; frame: number; payload: string }
  | { name: 'locatorHandler'; page: number; handler: number }
  | { name: 'contextClosed' };

/**
 * What one of an explanation's reasons rests on.
 */
export type Evidence = {
  /**
   * Its index.
   */
  reason: number;
} & ({ request: number } | { message: number } | { element: ElementRef } | { tab: number });

export type ExpectResult = {
  /**
   * Whether the assertion held, with `not` applied.
   */
  pass: boolean;
  timedOut: boolean;
  /**
   * Time ran out before a first look, so it is not known whether the element is there.
   */
  isUnseen: boolean;
  received?: JsonValue;
  /**
   * What ended the retries early.
   */
  error?: string;
  log: Array<string>;
};

/**
 * One locator or page matcher, with its arguments and options.
 */
export type Expectation = {
  /**
   * Such as `toHaveText`. The runtime judges `toHaveJSProperty` and `toHaveURL` itself.
   */
  matcher: string;
  not: boolean;
  /**
   * A number for `toHaveCount`. For `toMatchAriaSnapshot`, the YAML parsed with the failsafe schema. Absent for
   * `toHaveAttribute(name)`.
   */
  expected?: JsonValue;
  /**
   * The attribute or CSS property.
   */
  property?: string;
  ignoreCase?: boolean;
  useInnerText?: boolean;
  ratio?: number;
  /**
   * `before` or `after`.
   */
  pseudo?: string;
  /**
   * As in `{ visible: false }` or `{ checked: false }`.
   */
  state?: boolean;
  indeterminate?: boolean;
};

/**
 * The result of `explainLocator`.
 */
export type Explanation = {
  count: number;
  links: Array<Link>;
  /**
   * The likeliest cause first.
   */
  reasons: Array<string>;
  evidence: Array<Evidence>;
  suggestions: Array<Suggestion>;
};

export type FailedLocator = string | Array<Step>;

export type Failure = { code: ErrorCode; message: string; details: Details };

export type FetchRequest = {
  url: string;
  method: string;
  headers: Array<Header>;
  maxRedirects?: number;
  maxRetries?: number;
  ignoreHTTPSErrors?: boolean;
  /**
   * Neither sends nor keeps the context's cookies, for a caller with a jar of its own.
   */
  withoutCookies: boolean;
};

export type Fetched = {
  body: Body;
  log: Array<string>;
  url: string;
  status: number;
  statusText: string;
  headers: Array<Header>;
  timing: Timing;
  serverAddr: ServerAddress | null;
  securityDetails: JsonValue | null;
};

export type FileContents = { body: Body; mimeType: string };

export type FilePayload = { name: string; mimeType: string; base64: string };

export type Files = { paths: Array<string> } | { payloads: Array<FilePayload> };

export type FrameFacts = { id: number; parent?: number; name: string; url: string; loadStates: Array<LoadState> };

export type Fulfilment = { status: number; headers: Array<Header> };

export type Handle = {
  id: number;
  /**
   * `JSHandle@node`, `Object`, `42` and the like.
   */
  preview: string;
  isElement: boolean;
  frame?: number;
};

export type Header = { name: string; value: string };

/**
 * Work that starts and ends as an entry does.
 */
export type Job =
  { op: 'plugin'; file: string; request: PluginRequest } | { op: 'use'; options: { [key in string]: JsonValue } };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type Kind = 'action' | 'extraction';

export type Length = number | string;

export type Link = {
  /**
   * The locator as far as this link.
   */
  code: string;
  /**
   * This link alone.
   */
  step: string;
  count: number;
};

export type LoadState = 'commit' | 'domcontentloaded' | 'load' | 'networkidle';

export type Located = {
  target: Target;
  /**
   * The method or matcher that the text goes on to call on it, under its JavaScript name.
   */
  method?: string;
};

export type Location = { url: string; line: number; column: number };

export type Manifest = {
  commands: Array<PluginCommand>;
  exportFormats: Array<PluginFormat>;
  hasStepHook: boolean;
  hasReset: boolean;
};

export type Margins = { top?: Length; right?: Length; bottom?: Length; left?: Length };

export type Modifier = 'Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift';

export type ModuleSource = { path: string; source: string };

export type OptionQuery = {
  valueOrLabel?: string;
  value?: string;
  label?: string;
  index?: number;
  /**
   * The id of a handle when it comes in, and of an element when it goes to the engine.
   */
  element?: number;
};

export type OriginState = { origin: string } & {
  [key in string]: number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;
};

/**
 * The result of `execute`.
 */
export type Outcome = {
  kind: Kind;
  /**
   * A JSON type, `undefined`, `locator` (its code), `image` (a data URL), or a name such as `response`.
   */
  type: string;
  /**
   * Absent for `undefined`, which differs from `null`.
   */
  value?: JsonValue;
  durationMs: number;
  /**
   * What ran, when the entry was in another of Playwright's languages.
   */
  javascript?: string;
};

export type Overrides = {
  url?: string;
  method?: string;
  headers?: Array<Header>;
  /**
   * Base64.
   */
  postData?: string;
};

export type PageCode = { function: string } | { expression: string } | { builtin: string };

export type PageElement = {
  /**
   * Names this element for as long as it lives.
   */
  id: string;
  role: string;
  label: string;
  /**
   * That of a field is its value.
   */
  text: string;
  /**
   * The test id.
   */
  key: string | null;
  type: string;
  attrs: { [key in string]: string };
  /**
   * In the page's viewport.
   */
  bounds: Rect | null;
  enabled: boolean;
  visible: boolean;
};

export type PdfOptions = {
  displayHeaderFooter: boolean;
  headerTemplate: string;
  footerTemplate: string;
  format?: string;
  width?: Length;
  height?: Length;
  margin: Margins;
  landscape: boolean;
  outline: boolean;
  pageRanges: string;
  preferCSSPageSize: boolean;
  printBackground: boolean;
  scale?: number;
  tagged: boolean;
};

export type Permission = 'evaluate';

export type PluginCommand = { name: string; summary: string };

/**
 * An export format that a plugin adds.
 */
export type PluginFormat = { name: string; extension: string };

export type PluginRequest =
  | { call: 'describe' }
  | { call: 'command'; name: string; args: string }
  | { call: 'export'; name: string; test: TestToExport }
  | { call: 'resetAppState' }
  | { call: 'onStep'; step: StepReport };

export type Point = { x: number; y: number };

export type PointerOptions = {
  force: boolean;
  modifiers?: Array<Modifier>;
  noWaitAfter: boolean;
  position?: Point;
  scroll?: string;
  trial: boolean;
  button: Button;
  clickCount?: number;
  delay?: number;
  steps?: number;
};

export type Property = { name: string; handle: Handle };

export type ProxySetting = { server: string; username?: string; password?: string };

export type Question = 'dialog' | 'filechooser';

export type ReadKind = 'textContent' | 'innerText' | 'innerHTML' | 'inputValue';

export type Rect = { x: number; y: number; width: number; height: number };

export type RequestSizes = {
  requestBodySize: number;
  requestHeadersSize: number;
  responseBodySize: number;
  responseHeadersSize: number;
};

export type RoleQuery = {
  role: string;
  name?: TextMatch;
  description?: TextMatch;
  checked?: boolean;
  disabled?: boolean;
  selected?: boolean;
  expanded?: boolean;
  includeHidden?: boolean;
  level?: number;
  pressed?: boolean;
};

export type ServerAddress = { ipAddress: string; port: number };

export type Side = 'request' | 'response';

export type Size = { width: number; height: number };

export type SnapshotMode = 'default' | 'ai';

export type SnapshotOptions = {
  mode: SnapshotMode;
  depth?: number;
  boxes: boolean;
  /**
   * Gives the value of `ariaSnapshotJSON` in place of the text.
   */
  json: boolean;
};

export type State = 'visible' | 'hidden' | 'enabled' | 'disabled' | 'editable' | 'checked';

/**
 * One link of a locator.
 *
 * - `selector` is anything that `locator(string)` takes, `>>` included.
 * - `chain` is `a.locator(b)`. `within` applies to all the steps before it, as in `a.within(b)`.
 * - `ref` is `getByRef`. The driver picks the frame from a prefix such as `f1`.
 * - `enterFrame` goes into the iframe matched so far, and `anyFrame` is `frameLocator()` with no selector. The driver
 *   resolves both, so the page engine never sees one.
 */
export type Step =
  | { kind: 'selector'; selector: string }
  | ({ kind: 'role' } & RoleQuery)
  | { kind: 'text'; match: TextMatch }
  | { kind: 'label'; match: TextMatch }
  | { kind: 'placeholder'; match: TextMatch }
  | { kind: 'altText'; match: TextMatch }
  | { kind: 'title'; match: TextMatch }
  | { kind: 'testId'; attribute: string; match: TextMatch }
  | { kind: 'hasText'; match: TextMatch }
  | { kind: 'hasNotText'; match: TextMatch }
  | { kind: 'has'; locator: Array<Step> }
  | { kind: 'hasNot'; locator: Array<Step> }
  | { kind: 'and'; locator: Array<Step> }
  | { kind: 'or'; locator: Array<Step> }
  | { kind: 'chain'; locator: Array<Step> }
  | { kind: 'within'; locator: Array<Step> }
  | { kind: 'nth'; index: number }
  | { kind: 'visible'; visible: boolean }
  | { kind: 'ref'; ref: string }
  | { kind: 'enterFrame' }
  | { kind: 'anyFrame' };

export type StepOutcome = 'passed' | 'failed';

export type StepReport = {
  status: StepOutcome;
  durationMs: number;
  error: string | null;
  description: string;
  code: string;
};

/**
 * A step with no code is resolved from its words.
 */
export type StepText = { description: string; code: string };

export type StorageAction = 'items' | 'get' | 'set' | 'remove' | 'clear';

export type StorageArea = 'local' | 'session';

export type StorageState = { cookies: Array<Cookie>; origins: Array<OriginState> };

export type Suggestion = {
  code: string;
  steps: Array<Step>;
  /**
   * The whole entry, with this in place of the locator that failed.
   */
  entry: string;
  /**
   * It is a click to make first, and the call keeps its locator.
   */
  opens: boolean;
};

/**
 * The elements that a call is about. An `ElementHandle` is a `root` with no steps.
 */
export type Target = { frame: number; root?: number; steps: Array<Step>; strict: boolean };

export type TestToExport = {
  name: string;
  /**
   * An export uses it only where the project's own settings give none.
   */
  baseUrl: string | null;
  /**
   * The variables of `process.env` that it needs.
   */
  secrets: Array<string>;
  /**
   * Context options under Playwright's names, such as `viewport`, `locale` or `testIdAttribute`.
   */
  use: { [key in string]: JsonValue };
  /**
   * It drives a Flutter app, so the file gets what Playwright needs for that.
   */
  flutter: boolean;
  /**
   * They share one scope, and as in the console a name may be declared again.
   */
  steps: Array<StepText>;
};

export type TextMatch = { text: string; exact: boolean } | { regex: string; flags: string };

/**
 * Milliseconds after `start_time`, or -1.
 */
export type Timing = {
  startTime: number;
  domainLookupStart: number;
  domainLookupEnd: number;
  connectStart: number;
  secureConnectionStart: number;
  connectEnd: number;
  requestStart: number;
  responseStart: number;
  responseEnd: number;
};

export type ToRuntime =
  | { type: 'reply'; id: number; result?: JsonValue; error?: Failure }
  | { type: 'event'; context: number; event: Event }
  | { type: 'assist'; id: number; page: number; request: AssistRequest };

export type Vocabulary = 'role' | 'name' | 'label' | 'placeholder' | 'text' | 'altText' | 'title' | 'testId';

export type VocabularyQuery = {
  of: Vocabulary;
  /**
   * For `Name`, the role whose names are wanted.
   */
  role?: string;
  /**
   * Only words that contain this, ignoring case.
   */
  containing: string;
};

export type WaitState = 'attached' | 'detached' | 'visible' | 'hidden' | 'enabled' | 'disabled' | 'editable' | 'stable';

export type WebStorageOp = { area: StorageArea; action: StorageAction; key?: string; value?: string };

export type Word = { word: string; count: number };

type ParamsOf<Name extends string> = Extract<Call, Record<Name, unknown>>[Name];

export interface Calls {
  wait: [{ context?: number; page?: number } & ParamsOf<'wait'>, null];
  count: [{ target: Target } & ParamsOf<'count'>, number];
  readAll: [{ target: Target } & ParamsOf<'readAll'>, Array<string>];
  read: [{ target: Target } & ParamsOf<'read'>, string | null];
  getAttribute: [{ target: Target } & ParamsOf<'getAttribute'>, string | null];
  is: [{ target: Target } & ParamsOf<'is'>, boolean];
  boundingBox: [{ target: Target } & ParamsOf<'boundingBox'>, Rect | null];
  waitFor: [{ target: Target } & ParamsOf<'waitFor'>, Handle | null];
  query: [{ target: Target } & ParamsOf<'query'>, Handle | null];
  queryAll: [{ target: Target } & ParamsOf<'queryAll'>, Array<Handle>];
  expect: [{ target: Target } & ParamsOf<'expect'>, ExpectResult];
  ariaSnapshot: [{ target: Target } & ParamsOf<'ariaSnapshot'>, JsonValue];
  normalize: [{ target: Target } & ParamsOf<'normalize'>, Array<Step>];
  vocabulary: [{ target: Target } & ParamsOf<'vocabulary'>, Array<Word>];
  highlight: [{ target: Target } & ParamsOf<'highlight'>, null];
  hideHighlight: [{ page: number; target?: Target } & ParamsOf<'hideHighlight'>, null];
  click: [{ target: Target } & ParamsOf<'click'>, null];
  hover: [{ target: Target } & ParamsOf<'hover'>, null];
  tap: [{ target: Target } & ParamsOf<'tap'>, null];
  setChecked: [{ target: Target } & ParamsOf<'setChecked'>, null];
  dragTo: [{ target: Target } & ParamsOf<'dragTo'>, null];
  drop: [{ target: Target } & ParamsOf<'drop'>, null];
  fill: [{ target: Target } & ParamsOf<'fill'>, null];
  press: [{ target: Target } & ParamsOf<'press'>, null];
  type: [{ target: Target } & ParamsOf<'type'>, null];
  focus: [{ target: Target } & ParamsOf<'focus'>, null];
  blur: [{ target: Target } & ParamsOf<'blur'>, null];
  selectText: [{ target: Target } & ParamsOf<'selectText'>, null];
  selectOption: [{ target: Target } & ParamsOf<'selectOption'>, Array<string>];
  setInputFiles: [{ target: Target } & ParamsOf<'setInputFiles'>, null];
  scrollIntoView: [{ target: Target } & ParamsOf<'scrollIntoView'>, null];
  screenshot: [{ page: number; target?: Target } & ParamsOf<'screenshot'>, string];
  keyDown: [{ page: number } & ParamsOf<'keyDown'>, null];
  keyUp: [{ page: number } & ParamsOf<'keyUp'>, null];
  keyPress: [{ page: number } & ParamsOf<'keyPress'>, null];
  keyType: [{ page: number } & ParamsOf<'keyType'>, null];
  insertText: [{ page: number } & ParamsOf<'insertText'>, null];
  mouseMove: [{ page: number } & ParamsOf<'mouseMove'>, null];
  mouseDown: [{ page: number } & ParamsOf<'mouseDown'>, null];
  mouseUp: [{ page: number } & ParamsOf<'mouseUp'>, null];
  mouseClick: [{ page: number } & ParamsOf<'mouseClick'>, null];
  mouseWheel: [{ page: number } & ParamsOf<'mouseWheel'>, null];
  touchTap: [{ page: number } & ParamsOf<'touchTap'>, null];
  evaluate: [object & ParamsOf<'evaluate'>, Body];
  evaluateHandle: [object & ParamsOf<'evaluateHandle'>, Handle];
  waitForFunction: [object & ParamsOf<'waitForFunction'>, Handle];
  getProperties: [{ handle: number } & ParamsOf<'getProperties'>, Array<Property>];
  disposeHandle: [object & ParamsOf<'disposeHandle'>, null];
  contentFrame: [{ handle: number } & ParamsOf<'contentFrame'>, number | null];
  ownerFrame: [{ handle: number } & ParamsOf<'ownerFrame'>, number | null];
  frameElement: [{ frame: number } & ParamsOf<'frameElement'>, Handle];
  addInitScript: [{ context?: number; page?: number } & ParamsOf<'addInitScript'>, number];
  removeInitScript: [{ context: number } & ParamsOf<'removeInitScript'>, null];
  enableBinding: [{ context: number } & ParamsOf<'enableBinding'>, null];
  goto: [{ frame: number } & ParamsOf<'goto'>, number | null];
  reload: [{ page: number } & ParamsOf<'reload'>, number | null];
  goHistory: [{ page: number } & ParamsOf<'goHistory'>, number | null];
  setContent: [{ frame: number } & ParamsOf<'setContent'>, null];
  title: [{ frame: number } & ParamsOf<'title'>, string];
  content: [{ frame: number } & ParamsOf<'content'>, string];
  webStorage: [{ page: number } & ParamsOf<'webStorage'>, JsonValue];
  newContext: [object & ParamsOf<'newContext'>, number];
  closeContext: [{ context: number } & ParamsOf<'closeContext'>, null];
  newPage: [{ context: number } & ParamsOf<'newPage'>, number];
  closePage: [{ page: number } & ParamsOf<'closePage'>, null];
  bringToFront: [{ page: number } & ParamsOf<'bringToFront'>, null];
  requestGC: [{ page: number } & ParamsOf<'requestGC'>, null];
  pdf: [{ page: number } & ParamsOf<'pdf'>, string];
  setViewportSize: [{ page: number } & ParamsOf<'setViewportSize'>, null];
  emulateMedia: [{ page: number } & ParamsOf<'emulateMedia'>, null];
  setExtraHTTPHeaders: [{ context?: number; page?: number } & ParamsOf<'setExtraHTTPHeaders'>, null];
  configure: [{ context: number } & ParamsOf<'configure'>, null];
  grantPermissions: [{ context: number } & ParamsOf<'grantPermissions'>, null];
  clearPermissions: [{ context: number } & ParamsOf<'clearPermissions'>, null];
  cookies: [{ context: number } & ParamsOf<'cookies'>, Array<Cookie>];
  addCookies: [{ context: number } & ParamsOf<'addCookies'>, null];
  deleteCookies: [{ context: number } & ParamsOf<'deleteCookies'>, null];
  storageState: [{ context: number } & ParamsOf<'storageState'>, StorageState];
  setStorageState: [{ context: number } & ParamsOf<'setStorageState'>, null];
  listen: [{ context?: number; page?: number } & ParamsOf<'listen'>, null];
  answerDialog: [{ context: number } & ParamsOf<'answerDialog'>, null];
  addLocatorHandler: [{ page: number; target?: Target } & ParamsOf<'addLocatorHandler'>, number];
  locatorHandlerDone: [{ page: number } & ParamsOf<'locatorHandlerDone'>, null];
  removeLocatorHandler: [{ page: number } & ParamsOf<'removeLocatorHandler'>, null];
  intercept: [{ context?: number; page?: number } & ParamsOf<'intercept'>, null];
  continueRequest: [{ request: number } & ParamsOf<'continueRequest'>, null];
  fulfillRequest: [{ request: number; body: Uint8Array } & ParamsOf<'fulfillRequest'>, null];
  redirectRequest: [{ request: number } & ParamsOf<'redirectRequest'>, null];
  abortRequest: [{ request: number } & ParamsOf<'abortRequest'>, null];
  responseBody: [{ request: number } & ParamsOf<'responseBody'>, Body];
  rawHeaders: [{ request: number } & ParamsOf<'rawHeaders'>, Array<Header>];
  requestSizes: [{ request: number } & ParamsOf<'requestSizes'>, RequestSizes];
  fetch: [{ context: number; body?: Uint8Array } & ParamsOf<'fetch'>, Fetched];
  startTracing: [object & ParamsOf<'startTracing'>, null];
  stopTracing: [object & ParamsOf<'stopTracing'>, null];
  downloadResult: [{ download: number } & ParamsOf<'downloadResult'>, DownloadResult];
  saveDownload: [{ download: number } & ParamsOf<'saveDownload'>, null];
  readDownload: [{ download: number } & ParamsOf<'readDownload'>, Body];
  cancelDownload: [{ download: number } & ParamsOf<'cancelDownload'>, null];
  deleteDownload: [{ download: number } & ParamsOf<'deleteDownload'>, null];
  readModule: [object & ParamsOf<'readModule'>, ModuleSource];
  readFile: [object & ParamsOf<'readFile'>, FileContents];
  readHar: [object & ParamsOf<'readHar'>, Body];
  writeHar: [object & ParamsOf<'writeHar'>, null];
  writeFile: [object & ParamsOf<'writeFile'>, null];
}

export type LocatorMethod =
  | 'all'
  | 'allInnerTexts'
  | 'allTextContents'
  | 'ariaSnapshot'
  | 'ariaSnapshotJSON'
  | 'blur'
  | 'boundingBox'
  | 'check'
  | 'clear'
  | 'click'
  | 'count'
  | 'dblclick'
  | 'dispatchEvent'
  | 'dragTo'
  | 'drop'
  | 'elementHandle'
  | 'elementHandles'
  | 'evaluate'
  | 'evaluateAll'
  | 'evaluateHandle'
  | 'fill'
  | 'focus'
  | 'getAttribute'
  | 'hideHighlight'
  | 'highlight'
  | 'hover'
  | 'innerHTML'
  | 'innerText'
  | 'inputValue'
  | 'isChecked'
  | 'isDisabled'
  | 'isEditable'
  | 'isEnabled'
  | 'isHidden'
  | 'isVisible'
  | 'normalize'
  | 'press'
  | 'pressSequentially'
  | 'screenshot'
  | 'scrollIntoViewIfNeeded'
  | 'selectOption'
  | 'selectText'
  | 'setChecked'
  | 'setInputFiles'
  | 'tap'
  | 'textContent'
  | 'type'
  | 'uncheck'
  | 'waitFor'
  | 'waitForFunction';
