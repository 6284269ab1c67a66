// Generated from Rust by scripts/generate. Do not edit.

export type Acknowledged = { status: AgentStatus };

export type ActionResult = {
  status: AgentStatus;
  matchedElementId: string | null;
  /**
   * The Playwright that it amounted to.
   */
  code: string;
  /**
   * One that the action has opened. The page is blocked until `answerDialog`.
   */
  dialog?: OpenDialog;
};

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

export type ActivityList = 'messages' | 'requests';

export type AgentStatus = 'ok';

export type Assertion = {
  /**
   * On the first candidate.
   */
  code: string;
  /**
   * Under its JavaScript name, such as `toHaveValue`.
   */
  matcher: string;
  not: boolean;
  arguments: Array<string>;
};

export type Body = { json: JsonValue } | { form: JsonValue } | { text: string } | { note: string };

/**
 * In CSS pixels. The sides are top, right, bottom and left.
 */
export type BoxModel = {
  /**
   * The border box, in its frame's viewport.
   */
  rect: Rect;
  margin: [number, number, number, number];
  border: [number, number, number, number];
  padding: [number, number, number, number];
};

/**
 * The browser's own controls.
 */
export type Browse =
  | { action: 'open'; address: string }
  | { action: 'back' }
  | { action: 'forward' }
  | { action: 'reload' }
  | { action: 'newTab' }
  | { action: 'selectTab'; tab: number }
  | { action: 'closeTab'; tab: number };

export type Button = 'left' | 'right' | 'middle';

/**
 * A press or release. With no position, it happens where the pointer is.
 */
export type ButtonInput = { x: number | null; y: number | null; button: Button; clickCount: number | null };

/**
 * Whose work an entry is.
 */
export type Caller =
  'execute_code' | 'run_step' | 'run_test' | 'command' | 'autopilot' | 'agent' | 'mcp' | 'plugin' | 'open_session';

export type Candidate = { code: string; steps: Array<Step> };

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

export type ConversationReply = { reply: string };

/**
 * How many a locator matched after an action.
 */
export type CountAt = { action: number; count: number };

export type CreatedSession = { sessionId: string };

export type DebugView = {
  /**
   * The test that is running, or else the command.
   */
  title: string;
  /**
   * Of the hold, or else of the latest call.
   */
  stack: Array<SourceLine>;
  breakpoints: Array<SourceLine>;
  /**
   * Counts the changes that Footlight has made to source files.
   */
  sourceRevision: number;
  /**
   * How many steps were recorded at this hold, and are not in the source yet.
   */
  recordedSteps: number;
  /**
   * Why the test's page cannot be shown.
   */
  notice: string | null;
  /**
   * How the command has ended.
   */
  ending: string | null;
};

export type DescribedElement = { element: ElementSummary | null };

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

export type Devices = { devices: Array<string> };

export type Direction = 'up' | 'down' | 'left' | 'right';

export type DocumentNode = {
  id: null;
  role: string;
  type: string;
  /**
   * The page's title.
   */
  label: string;
  childCount: number;
  children: Array<ElementNode>;
};

/**
 * Its file is served at `/downloads/ID`.
 */
export type DownloadView = { id: number; name: string; hasEnded: boolean; failure: string | null };

export type ElementBrief = { id: string; role: string; label: string };

export type ElementDetails = {
  /**
   * As Playwright code.
   */
  locator: string | null;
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

/**
 * All of these must hold.
 */
export type ElementFilter = { role?: string; type?: string; text?: string; key?: string; selector?: string };

/**
 * The result of `inspectElement`.
 */
export type ElementInternals = {
  /**
   * Indented, and cut short if it is long.
   */
  html: string;
  attributes: Array<Pair>;
  box: BoxModel;
  /**
   * Computed. Those that decide whether it shows and takes a click come first.
   */
  styles: Array<Pair>;
};

export type ElementList = { elements: Array<PageElement>; truncated: boolean };

export type ElementNode = {
  childCount: number;
  children: Array<ElementNode>;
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

/**
 * Names one element for as long as it lives, and never another.
 */
export type ElementRef = { document: number; element: number };

export type ElementSummary = {
  ref: ElementRef;
  role: string;
  name: string;
  /**
   * In the page's viewport.
   */
  rect: Rect | null;
};

export type Empty = object;

/**
 * Of the tab in view.
 */
export type Emulation = {
  device: string | null;
  viewport: Size | null;
  /**
   * All else that differs from a plain browser, such as `touch` or `dark`.
   */
  traits: Array<string>;
  /**
   * It differs from what the session started with.
   */
  canReset: boolean;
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

export type ErrorList = { errors: Array<PageError> };

export type Event =
  | { method: 'callLog'; params: { entries: Array<LogEntry>; reset: boolean } }
  | { method: 'pageMessages'; params: { entries: Array<PageMessage>; reset: boolean } }
  | { method: 'pageRequests'; params: { entries: Array<PageRequest>; reset: boolean } }
  | { method: 'pageChanged'; params: object }
  | { method: 'view'; params: ViewState }
  | { method: 'test'; params: TestView }
  | { method: 'goal'; params: GoalView }
  | { method: 'history'; params: { entries: Array<string> } }
  | { method: 'sessions'; params: { sessions: Array<SessionSummary> } }
  | {
      method: 'pageError';
      params: {
        sessionId: string;
        /**
         * Milliseconds since 1970.
         */
        timestamp: number;
        type: PageErrorType;
        message: string;
        stack: string;
      };
    }
  | { method: 'sessionClosed'; params: object };

/**
 * What one of an explanation's reasons rests on.
 */
export type Evidence = {
  /**
   * Its index.
   */
  reason: number;
} & ({ request: number } | { message: number } | { element: ElementRef } | { tab: number });

/**
 * For a program or a file, which needs the true text.
 */
export type Exact<T> = T;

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

export type ExportFormat = 'ts' | 'js' | 'python' | string;

export type FailedLocator = string | Array<Step>;

export type Failure = { code: ErrorCode; message: string; details: Details };

export type FilePayload = { name: string; mimeType: string; base64: string };

export type Flow = {
  name: string;
  /**
   * In words, as a goal has them.
   */
  steps: string;
};

/**
 * The result of `runGoal`. Its steps are those that worked.
 */
export type GoalResult = {
  status: GoalStatus;
  summary: string;
  steps: Array<StepText>;
  /**
   * `built-in planner`, or the model.
   */
  planner: string;
  tokens: Tokens;
  /**
   * The path of its report.
   */
  report: string | null;
};

export type GoalStatus = 'idle' | 'running' | 'paused' | 'done' | 'failed' | 'stopped';

export type GoalStep = {
  id: number;
  /**
   * What the model said as it chose this step.
   */
  words: string;
  status: Status;
  error: string | null;
  /**
   * Served at `/pictures/ID`.
   */
  picture: number | null;
  description: string;
  code: string;
};

export type GoalView = {
  goal: string;
  /**
   * Tells one run of a goal from the next.
   */
  run: number | null;
  status: GoalStatus;
  steps: Array<GoalStep>;
  /**
   * While the planner is deciding, what it has said so far.
   */
  thinking: string | null;
  question: Question | null;
  summary: string;
  /**
   * The element that the current step acts on, in the viewport.
   */
  target: Rect | null;
  tokens: Tokens;
  /**
   * Served at `/reports/ID`.
   */
  report: number | null;
  /**
   * `PROVIDER:NAME`. With none, the built-in planner is used.
   */
  model: string | null;
  modelUrl: string | null;
  /**
   * Empty unless a test is being designed by conversation.
   */
  conversation: Array<Remark>;
};

/**
 * Where a test is held.
 */
export type Halt = {
  id: number;
  test: string;
  /**
   * Such as `tests/login.spec.ts:12`.
   */
  place: string;
  /**
   * The call with its real values, for the editor.
   */
  code: string;
  error: Failure | null;
  reason: HaltReason;
  /**
   * Innermost first.
   */
  stack: Array<SourceLine>;
  canRetry: boolean;
  canSkip: boolean;
  /**
   * Whether a retry can take another locator.
   */
  hasLocator: boolean;
};

export type HaltReason = 'pause' | 'breakpoint' | 'step' | 'call' | 'timeout' | 'test' | 'end';

export type Highlight = {
  /**
   * CSS declarations, as the user wrote them.
   */
  style?: string;
  x: number;
  y: number;
  width: number;
  height: number;
};

export type Input =
  | { type: 'mouseMove'; x: number; y: number }
  | ({ type: 'mouseDown' } & ButtonInput)
  | ({ type: 'mouseUp' } & ButtonInput)
  | { type: 'wheel'; x: number | null; y: number | null; deltaX: number; deltaY: number }
  | { type: 'keyDown'; key: string }
  | { type: 'keyUp'; key: string }
  | { type: 'text'; text: string }
  | { type: 'paste'; text: string };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type Kind = 'action' | 'extraction';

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

/**
 * The result of `getLocatorHistory`.
 */
export type LocatorHistory = { counts: Array<CountAt> };

export type LogEntry = {
  id: number;
  operation: Caller;
  code: string;
  status: Status;
  durationMs: number | null;
  outcome: Outcome | null;
  error: Failure | null;
  calls: Array<LoggedCall>;
  /**
   * How many earlier calls were let go to keep the entry small.
   */
  droppedCalls: number;
  output: Array<OutputLine>;
};

export type LogLevel = 'debug' | 'info' | 'warning' | 'error';

export type LogLine = { timestamp: number; level: LogLevel; message: string };

export type LogList = { logs: Array<LogLine> };

/**
 * One Playwright call inside an entry.
 */
export type LoggedCall = {
  id: number;
  title: string;
  status: Status;
  durationMs: number | null;
  /**
   * What it waited for, oldest first.
   */
  log: Array<string>;
  before: Snapshot | null;
  after: Snapshot | null;
  /**
   * For a call of the user's own test: its line, such as `tests/login.spec.ts:12`.
   */
  place?: string;
  /**
   * The titles of the `test.step` calls around it.
   */
  steps?: Array<string>;
  /**
   * Why it is still waiting.
   */
  explanation?: Explanation;
};

export type Mode = 'idle' | 'recording' | 'running' | 'paused' | 'verifying';

export type Moment = {
  action: number;
  phase: Phase;
  title: string;
  place: string | null;
  /**
   * In milliseconds since 1970.
   */
  timestamp: number;
  /**
   * Without one, the page is blank.
   */
  hasSnapshot: boolean;
  /**
   * The lines around its place, each after its number.
   */
  source: Array<[number, string]>;
};

export type OpenDialog = { id: number; type: string; message: string };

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

/**
 * A line from the snippet's `console`, or a notice from Footlight.
 */
export type OutputLine = { level: string; text: string };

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

export type PageError = {
  /**
   * Milliseconds since 1970.
   */
  timestamp: number;
  type: PageErrorType;
  message: string;
  stack: string;
};

export type PageErrorType = 'exception' | 'console';

/**
 * A line of the page's console, or an uncaught error, whose level is `pageerror`.
 */
export type PageMessage = {
  id: number;
  level: string;
  text: string;
  /**
   * Milliseconds since 1970.
   */
  timestamp: number;
  tab: number;
  /**
   * The URL of the script, a colon and the line.
   */
  source: string | null;
  /**
   * The arguments that can be opened.
   */
  objects: Array<PageValue>;
};

export type PageRequest = {
  id: number;
  method: string;
  url: string;
  resourceType: string;
  status: number | null;
  failure: string | null;
  /**
   * Set once it has ended, well or not.
   */
  durationMs: number | null;
  /**
   * When it was sent, in milliseconds since 1970.
   */
  timestamp: number;
  tab: number;
  /**
   * It is for the tab's own document.
   */
  isNavigation: boolean;
  redirectedFrom: number | null;
  /**
   * Its response's `WWW-Authenticate`.
   */
  challenge: string | null;
};

/**
 * An argument of a console message, or a property of one.
 */
export type PageValue = {
  name: string;
  preview: string;
  /**
   * For `getProperties`, if it has any.
   */
  object: number | null;
};

export type Pair = { name: string; value: string };

export type PerformanceMetrics = {
  meanFrameTimeMs: number;
  p99FrameTimeMs: number;
  jankyFrames: number;
  fps: number;
  frames: number;
  /**
   * How long the figures cover.
   */
  windowMs: number;
};

export type Permission = 'evaluate';

export type Phase = 'before' | 'after';

/**
 * The result of `suggestLocators`.
 */
export type Picked = { element: ElementSummary | null; candidates: Array<Candidate>; assertions: Array<Assertion> };

/**
 * An export format that a plugin adds.
 */
export type PluginFormat = { name: string; extension: string };

export type Point = { x: number; y: number };

/**
 * The result of `previewLocator`. It has no count if the text holds no locator.
 */
export type Preview = { count?: number; boxes: Array<Rect> };

/**
 * Native UI that the picture lacks, and that waits for a person.
 */
export type Prompt =
  | { type: 'dialog'; id: number; kind: string; message: string; defaultValue: string; asksForSecret: boolean }
  | { type: 'fileChooser'; id: number; multiple: boolean; accept: string; isFolder: boolean }
  | { type: 'suggestions'; id: number; name: string; rect: Rect; options: Array<SelectOption>; active: number | null }
  | { type: 'login'; id: number; origin: string }
  | { type: 'select'; id: number; name: string; rect: Rect; options: Array<SelectOption>; active: number };

export type PromptAnswer = {
  id: number;
  accept: boolean;
  /**
   * For a `prompt()`, or the user name of a login.
   */
  text: string | null;
  password: string | null;
  /**
   * For a `<select>`.
   */
  index: number | null;
  files: Array<FilePayload>;
};

export type Properties = {
  properties: Array<PageValue>;
  /**
   * How many more it has.
   */
  omitted: number;
};

export type Question = { id: number; kind: QuestionKind; text: string };

export type QuestionKind = 'approval' | 'text' | 'secret';

export type RecordedSteps = { steps: Array<StepText> };

export type Rect = { x: number; y: number; width: number; height: number };

export type Remark = { isFromUser: boolean; text: string };

/**
 * The result of `getRequest`.
 */
export type RequestDetails = {
  requestHeaders: Array<Pair>;
  responseHeaders: Array<Pair>;
  payload: Body | null;
  body: Body | null;
  timing: Array<TimeSpan>;
  /**
   * Why it failed, in words.
   */
  problem: string | null;
  /**
   * A `page.route` that gives the same answer.
   */
  mock: string;
  waitForResponse: string;
  /**
   * The same request, through `page.request`.
   */
  replay: string;
};

export type RestoredCheckpoint = { name: string };

export type Resume = {
  action: ResumeAction;
  /**
   * Code, whose last locator a retry uses.
   */
  locator: string | null;
  /**
   * Writes that locator into the source, once the call has worked.
   */
  save: boolean;
  /**
   * Lets the failures of this line through from now on.
   */
  always: boolean;
  /**
   * The id of the hold that is meant, so that a second click does not answer the next one.
   */
  halt: number | null;
};

export type ResumeAction = 'continue' | 'step' | 'retry' | 'skip' | 'stop' | 'pause' | 'rerun';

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

export type Routes = { routes: Array<ActiveRoute> };

export type RunKind = 'all' | 'debug' | 'step' | 'continue';

export type SavedTest = { path: string };

export type ScreenSummary = {
  screenTitle: string;
  url: string;
  primaryActions: Array<string>;
  elements: Array<ElementBrief>;
  truncated: boolean;
  flows: Array<Flow>;
};

export type Screenshot = { format: string; base64: string };

export type SecretView = { name: string; hasValue: boolean };

export type SelectOption = {
  label: string;
  /**
   * Shown beside a suggestion.
   */
  note?: string;
  group: string | null;
  selected: boolean;
  disabled: boolean;
  /**
   * It is disabled too, and is in the list only so that a place there is an option's index.
   */
  hidden: boolean;
};

export type SessionList = { sessions: Array<SessionSummary> };

export type SessionSummary = { sessionId: string; name: string };

export type Size = { width: number; height: number };

/**
 * A picture of a snapshot, served at `/pictures/ID` until newer ones crowd it out.
 */
export type Snapshot = {
  picture: number;
  size: Size;
  /**
   * Where the click went.
   */
  point: Point | null;
};

/**
 * A change to a source file, to be shown before it is made.
 */
export type SourceEdit = {
  place: string;
  /**
   * The new locator or steps in the file's language, to copy.
   */
  code: string;
  /**
   * The lines that change. They are the same if the locator is.
   */
  before: string;
  after: string;
  /**
   * Why it cannot be made.
   */
  problem: string | null;
};

export type SourceLine = {
  /**
   * From the project folder.
   */
  path: string;
  line: number;
  function?: string;
};

/**
 * An element, by where it is or by its reference.
 */
export type Spot = { x: number; y: number } | { element: ElementRef };

export type Status = 'inProgress' | 'done' | 'error';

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

export type StepStatus = 'notRun' | 'running' | 'passed' | 'failed';

/**
 * A step with no code is resolved from its words.
 */
export type StepText = { description: string; code: string };

export type StepView = {
  id: number;
  /**
   * Served at `/pictures/ID`.
   */
  picture: number | null;
  breakpoint: boolean;
  description: string;
  code: string;
  status: StepStatus;
  durationMs: number | null;
  /**
   * Each `entry` of its explanation's suggestions is a repair of the step's code.
   */
  error: Failure | null;
  /**
   * Assertions that could follow it.
   */
  offers: Array<StepText>;
  verdict: Verdict | null;
  /**
   * Set if it has passed under Verify, but has not done what it did when it was recorded.
   */
  otherEffect: string | null;
  /**
   * The code that its words were resolved to, if it has none of its own.
   */
  resolved: string | null;
};

/**
 * The result of `getStorage`, for the tab in view.
 */
export type Storage = { cookies: Array<StoredItem>; local: Array<StoredItem>; session: Array<StoredItem> };

export type StoredItem = {
  name: string;
  value: string;
  /**
   * A cookie's domain, path, end and flags.
   */
  traits: Array<string>;
  /**
   * The code that removes it.
   */
  removal: string;
};

/**
 * A way to name an element. The picker ranks its candidates by an order of these.
 */
export type Strategy = 'role' | 'label' | 'placeholder' | 'text' | 'testId';

/**
 * The result of `submit`. Its `code` is the line with its secrets masked, for the editor to keep.
 */
export type Submitted = { code: string; outcome: Outcome | null; error: Failure | null };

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

export type Tab = {
  id: number;
  title: string;
  url: string;
  loading: boolean;
  canGoBack: boolean;
  canGoForward: boolean;
};

/**
 * Where `before` is absent, it means the end.
 */
export type TestEdit =
  | { action: 'add'; before: number | null; description: string; code: string }
  | { action: 'update'; step: number; description: string | null; code: string | null }
  | { action: 'adopt'; step: number; code: string }
  | { action: 'move'; step: number; before: number | null }
  | { action: 'delete'; step: number }
  | { action: 'accept'; step: number; offer: number }
  | { action: 'repair'; step: number; suggestion: number }
  | { action: 'forgetEffect'; step: number }
  | { action: 'breakpoint'; step: number; on: boolean }
  | { action: 'rename'; name: string }
  | { action: 'undo' }
  | { action: 'redo' };

export type TestFile = {
  path: string;
  name: string;
  steps: number;
  /**
   * Why it cannot be read.
   */
  problem: string | null;
};

export type TestList = { tests: Array<TestFile> };

export type TestView = {
  name: string;
  /**
   * Its file, from the project folder.
   */
  path: string | null;
  isSaved: boolean;
  steps: Array<StepView>;
  mode: Mode;
  /**
   * The step that a paused run goes on with, or that a recording inserts before.
   */
  next: number | null;
  canUndo: boolean;
  canRedo: boolean;
  secrets: Array<SecretView>;
  /**
   * Those of the whole session, whether or not the test declares them.
   */
  allSecrets: Array<SecretView>;
  /**
   * The names of those that a step uses, and that have no value.
   */
  missingSecrets: Array<string>;
  /**
   * How the last run or verification ended, in a sentence.
   */
  summary: string | null;
  /**
   * Whether that says that the test, as it is now, has passed from its start to its end.
   */
  hasPassed: boolean;
  /**
   * Why a run whose steps have all passed is no proof of the test.
   */
  caveat: string | null;
  /**
   * Why what has been recorded may not replay.
   */
  warning: string | null;
  /**
   * Set while the draft cannot be written to the data folder.
   */
  storageProblem: string | null;
  checkpoints: Array<string>;
  /**
   * The checkpoint that `undoCheckpoint` would bring back.
   */
  lostCheckpoint: string | null;
  halt: Halt | null;
  /**
   * Set under `footlight debug`.
   */
  debug: DebugView | null;
  pluginFormats: Array<PluginFormat>;
};

export type Text = { text: string };

export type TextMatch = { text: string; exact: boolean } | { regex: string; flags: string };

export type TimeSpan = { name: string; startMs: number; durationMs: number };

/**
 * The result of `getTimeline`.
 */
export type Timeline = {
  /**
   * Oldest first.
   */
  actions: Array<TimelineAction>;
  trace?: TraceView;
};

export type TimelineAction = {
  id: number;
  title: string;
  status: Status;
  place?: string;
  /**
   * A `test.step`, a hook or a fixture, with the calls inside it at a greater depth.
   */
  isStep: boolean;
  depth: number;
  durationMs: number;
  /**
   * Of the page after it, at `/pictures/ID`.
   */
  picture?: number;
};

export type Tokens = { input: number; output: number };

export type TraceView = {
  /**
   * Those in its folder, failures first.
   */
  tests: Array<TracedTest>;
  /**
   * The index of the one that is open.
   */
  chosen: number;
  /**
   * What it lacks, and why.
   */
  notice: string | null;
  /**
   * Where it first differs from a retry that passed.
   */
  difference: string | null;
  failure: TracedFailure | null;
};

export type TracedFailure = {
  action: number | null;
  place: string;
  /**
   * The call as JavaScript, or nothing.
   */
  code: string;
  error: Failure;
};

export type TracedTest = {
  title: string;
  hasFailed: boolean;
  retry: number;
  /**
   * Why it cannot be opened.
   */
  problem: string | null;
};

export type Tree = { nodes: Array<TreeNode>; truncated: boolean };

export type TreeNode = {
  /**
   * Absent for a run of text.
   */
  element: ElementRef | null;
  depth: number;
  role: string;
  name: string;
  states: Array<string>;
};

export type TreeSnapshot = { root: DocumentNode; truncated: boolean };

/**
 * Of the replays that reached a step, how many it passed.
 */
export type Verdict = { passed: number; reached: number };

export type ViewState = {
  sessionName: string;
  browserConnected: boolean;
  /**
   * Where the tab in view was when it or the browser crashed, until another page is opened.
   */
  lostAddress: string | null;
  allowEvaluate: boolean;
  tabs: Array<Tab>;
  /**
   * The tab in the picture.
   */
  shown: number | null;
  /**
   * The tab that is `page` in the console.
   */
  current: number | null;
  prompt: Prompt | null;
  /**
   * From `locator.highlight()`.
   */
  highlights: Array<Highlight>;
  locatorOrder: Array<Strategy>;
  emulation: Emulation;
  /**
   * Set while the picture is of a snapshot.
   */
  moment: Moment | null;
  /**
   * Set while a trace is open. It changes whenever `getTimeline` has news of it.
   */
  trace: number | null;
  /**
   * The latest that a person has started, newest first.
   */
  downloads: Array<DownloadView>;
  /**
   * It grows whenever a person copies something in a page.
   */
  copies: number;
};

export type Watched = {
  /**
   * Where the demo shop is, if the examples can run.
   */
  shopUrl: string | null;
};

export interface ConsoleMethods {
  ping: { params: object; result: Empty };
  createSession: { params: { baseUrl?: string; name?: string }; result: CreatedSession };
  listSessions: { params: object; result: SessionList };
  renameSession: { params: { name: string }; result: Empty };
  closeSession: { params: object; result: Empty };
  watch: { params: { pictures?: boolean }; result: Watched };
  execute: { params: { code: string; timeoutMs?: number }; result: Exact<Outcome> };
  submit: { params: { code: string }; result: Submitted };
  cancel: { params: object; result: Empty };
  setAllowEvaluate: { params: { allow: boolean }; result: Empty };
  clearCallLog: { params: object; result: Empty };
  clearActivity: { params: { only?: ActivityList }; result: Empty };
  sendInput: { params: Input; result: Empty };
  browse: { params: Browse; result: Empty };
  answerPrompt: { params: PromptAnswer; result: Empty };
  getSelectedText: { params: object; result: Exact<Text> };
  getCopiedText: { params: object; result: Exact<Text> };
  dismissDownload: { params: { download: number }; result: Empty };
  suggestLocators: { params: Spot; result: Picked };
  describeElement: { params: Spot; result: DescribedElement };
  explainLocator: { params: { code: string }; result: Explanation };
  previewLocator: { params: { code: string }; result: Preview };
  complete: { params: { code: string }; result: Completions };
  getAccessibilityTree: { params: { search?: string }; result: Tree };
  inspectElement: { params: { element: ElementRef }; result: ElementInternals | null };
  getRequest: { params: { request: number }; result: RequestDetails };
  getProperties: { params: { object: number }; result: Properties };
  getStorage: { params: object; result: Storage };
  listRoutes: { params: object; result: Routes };
  removeRoute: { params: { route: number }; result: Routes };
  listDevices: { params: object; result: Devices };
  emulate: { params: { device?: string; viewport?: Size }; result: Empty };
  setLocatorOrder: { params: { order: Array<Strategy> }; result: Empty };
  getTimeline: { params: object; result: Timeline };
  showSnapshot: { params: { action?: number; phase?: Phase }; result: Empty };
  saveTrace: { params: { path: string }; result: SavedTest };
  chooseTrace: { params: { index: number }; result: Empty };
  getLocatorHistory: { params: { code: string }; result: LocatorHistory };
  saveFix: { params: { locator: string }; result: SourceEdit };
  startRecording: { params: { after?: number }; result: Empty };
  stopRecording: { params: object; result: RecordedSteps };
  getTest: { params: object; result: TestView };
  editTest: { params: TestEdit; result: TestView };
  addToTest: { params: { entry: number }; result: TestView };
  runTest: { params: { kind?: RunKind; through?: number }; result: TestView };
  addAssertion: { params: { code: string }; result: TestView };
  verifyTest: { params: { slow?: boolean }; result: TestView };
  newTest: { params: { name?: string }; result: TestView };
  listTests: { params: object; result: TestList };
  openTest: { params: { path: string }; result: TestView };
  saveTest: { params: { path?: string; overwrite?: boolean }; result: SavedTest };
  exportTest: { params: { to: ExportFormat; steps?: Array<number> }; result: Exact<Text> };
  setSecret: { params: { name: string; value: string }; result: Empty };
  removeSecret: { params: { name: string }; result: Empty };
  saveCheckpoint: { params: { name: string }; result: Empty };
  restoreCheckpoint: { params: { name: string; unlessStepsAreDropped?: boolean }; result: Empty };
  deleteCheckpoint: { params: { name: string }; result: Empty };
  undoCheckpoint: { params: object; result: RestoredCheckpoint };
  resumeRun: { params: Resume; result: Empty };
  previewFix: { params: { locator: string }; result: SourceEdit };
  insertSteps: { params: { frame?: number; preview?: boolean }; result: SourceEdit };
  getSource: { params: { path: string }; result: Text };
  setBreakpoint: { params: { path: string; line: number; on: boolean }; result: Empty };
  runGoal: { params: { goal: string; maxSteps?: number }; result: GoalResult };
  pauseGoal: { params: object; result: Empty };
  resumeGoal: { params: object; result: Empty };
  answerGoal: { params: { approve?: boolean; text?: string }; result: Empty };
  getGoal: { params: object; result: GoalView };
  saveGoalAsTest: { params: object; result: TestView };
  setModel: { params: { model?: string; url?: string }; result: Empty };
  designTest: { params: { name: string }; result: ConversationReply };
  say: { params: { text: string }; result: ConversationReply };
  endConversation: { params: object; result: Empty };
}

export interface AgentMethods {
  listElements: { params: ElementFilter; result: ElementList };
  getElementDetails: { params: { elementId: string }; result: ElementDetails };
  getTreeSnapshot: { params: { includeChildren?: boolean }; result: TreeSnapshot };
  getScreenSummary: { params: object; result: ScreenSummary };
  tap: { params: { selector: string }; result: ActionResult };
  tapElement: { params: { elementId: string }; result: ActionResult };
  doubleTap: { params: { selector: string }; result: ActionResult };
  longPress: { params: { selector: string; durationMs?: number }; result: ActionResult };
  enterText: { params: { selector: string; text: string; clearFirst?: boolean }; result: ActionResult };
  submit: { params: { selector?: string }; result: ActionResult };
  scroll: { params: { direction: Direction; amount?: number; containerSelector?: string }; result: ActionResult };
  drag: { params: { fromSelector: string; toSelector: string }; result: ActionResult };
  navigate: { params: { url: string }; result: ActionResult };
  navigateBack: { params: object; result: ActionResult };
  answerDialog: { params: { accept: boolean; text?: string }; result: ActionResult };
  resetAppState: { params: object; result: ActionResult };
  waitForElement: { params: { selector: string }; result: ActionResult };
  waitForNoElement: { params: { selector: string }; result: ActionResult };
  waitForText: { params: { text: string }; result: ActionResult };
  waitForRoute: { params: { routeName: string }; result: ActionResult };
  getErrors: { params: { sinceTimestamp?: number }; result: ErrorList };
  subscribeErrors: { params: object; result: Empty };
  unsubscribeErrors: { params: object; result: Empty };
  getLogs: { params: { level?: LogLevel; sinceTimestamp?: number }; result: LogList };
  getPerformanceMetrics: { params: { windowMs?: number }; result: PerformanceMetrics };
  captureScreenshot: { params: { fullPage?: boolean; rect?: Rect }; result: Screenshot };
  setConfig: { params: { [key in string]: JsonValue }; result: Acknowledged };
}
