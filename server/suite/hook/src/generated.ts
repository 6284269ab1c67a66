// Generated from Rust by scripts/generate. Do not edit.

export type Adaptation = {
  /**
   * It goes over each project's `use`.
   */
  use: { [key in string]: JsonValue };
  fallbackBaseURL: string | null;
  expectTimeout: number | null;
  markdown: Array<MarkdownSpec>;
};

export type Attachment = { name: string; contentType: string; path?: string; base64?: string };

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

export type Breakpoint = { file: string; firstLine: number; lastLine: number };

export type Call = {
  id: number;
  /**
   * The method or matcher, under its JavaScript name.
   */
  method: string;
  code: Code;
  selector?: string;
  /**
   * CDP's id of the frame that the selector starts from, if that is not the main one.
   */
  frame?: string;
  isAssertion: boolean;
  /**
   * It waits for its locator to match nothing, or for something not to hold.
   */
  wantsAbsence: boolean;
  /**
   * It does what a person could, or navigates.
   */
  isInput: boolean;
  /**
   * In milliseconds since 1970.
   */
  startedAt: number;
  /**
   * For an assertion of a locator or a title, as far as it can be told.
   */
  expectation?: Expectation;
  /**
   * Those of `selectOption`.
   */
  options?: Array<OptionQuery>;
  awaited?: Awaited;
  /**
   * The user's own frames, innermost first.
   */
  stack: Array<StackFrame>;
  /**
   * The titles of the `test.step` calls around it, outermost first.
   */
  steps: Array<string>;
  page?: PageRef;
};

/**
 * JavaScript, with a selector wherever a locator stands.
 */
export type Code = Array<CodePart>;

export type CodePart = string | { selector: string };

export type Decision = {
  action: ResumeAction;
  /**
   * To retry with, starting from the main frame.
   */
  selector: string | null;
  mend: Mend | null;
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

/**
 * Names one element for as long as it lives, and never another.
 */
export type ElementRef = { document: number; element: number };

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

export type HaltReason = 'pause' | 'breakpoint' | 'step' | 'call' | 'timeout' | 'test' | 'end';

export type Hold = {
  /**
   * At `end` a test has passed, and its page is about to close.
   */
  reason: HaltReason;
  test?: TestRef;
  call?: Call;
  /**
   * Where each link of the call's locator was made, last link first.
   */
  origins: Array<Origin>;
  stack: Array<StackFrame>;
  page?: PageRef;
  error?: Failure;
  canRetry: boolean;
  canSkip: boolean;
  /**
   * The call is still under way, so a retry only gives it more time.
   */
  isLive: boolean;
  /**
   * At a failure in a run that we have not followed: what has happened in its page lately, oldest first.
   */
  past?: Past;
};

export type HookSettings = {
  holds: boolean;
  ownsTerminal: boolean;
  keepsScreenshots: boolean;
  listsSpecs: boolean;
  onlyPrepares: boolean;
  only: TestRef | null;
};

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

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

export type ListedTest = {
  id: string;
  titles: Array<string>;
  file: string;
  line: number;
  project: string;
  /**
   * An index of `Adaptation.markdown`.
   */
  markdown?: number;
};

export type MarkdownSpec = {
  /**
   * An index of the config's projects.
   */
  project: number;
  path: string;
  title: string;
  /**
   * On the command line, which wins over `testIgnore`.
   */
  isNamed: boolean;
};

/**
 * The selector that one of a call's origins, given by its index, makes once the source is mended.
 */
export type Mend = { origin: number; selector: string };

export type Message =
  | { method: 'callBegan'; params: { call: Call; test?: TestRef } }
  | { method: 'callLogged'; params: { call: number; line: string } }
  | {
      method: 'callEnded';
      params: {
        call: number;
        failed: boolean;
        /**
         * The origins of its locator that it has used unmended.
         */
        asWritten: Array<StackFrame>;
      };
    }
  | { method: 'values'; params: { pairs: Array<[string, string]> } }
  | { method: 'typed'; params: { code: Code; password?: string } }
  | { method: 'pageError'; params: { test: TestRef; text: string } }
  | { method: 'group'; params: { pid: number; isRunning: boolean } }
  | { method: 'browserLaunched'; params: { browserName: string } }
  | { method: 'runBegan'; params: { tests: Array<ListedTest>; workers: number } }
  | { method: 'output'; params: { test?: string; text: string; isError: boolean } }
  | { method: 'testEnded'; params: TestResult }
  | {
      method: 'runError';
      params: { kind?: RunErrorKind; place?: StackFrame; code: ErrorCode; message: string; details: Details };
    }
  | { method: 'breakpoints'; params: object }
  | { method: 'hold'; params: Hold }
  | { method: 'configure'; params: { version: string; projects: Array<ProjectFacts> } }
  | { method: 'findBrowser'; params: { headless: boolean } }
  | { method: 'runMarkdown'; params: { test: TestRef; index: number; settings: ProjectSettings } }
  | { method: 'runEnded'; params: { status: string } };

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

/**
 * Where a link of a locator was made.
 */
export type Origin = {
  /**
   * That of the locator as far as this link. A locator inside another has none.
   */
  selector?: string;
  file: string;
  line: number;
  function?: string;
};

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

export type PageRef = {
  /**
   * CDP's id. It is absent for a browser that cannot be shown.
   */
  target?: string;
  testIdAttribute?: string;
  baseURL?: string;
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

export type Past = {
  /**
   * The inputs that went through since the last hold.
   */
  calls: Array<PastCall>;
  requests: Array<PastRequest>;
};

export type PastCall = { method: string; selector?: string; startedAt: number };

/**
 * A request as another program has heard it.
 */
export type PastRequest = {
  /**
   * Its `id` counts only among these, and its `tab` not at all.
   */
  request: PageRequest;
  /**
   * The start of the response's text.
   */
  body?: string;
};

export type Permission = 'evaluate';

export type ProjectFacts = {
  name: string;
  testDir: string;
  isChromium: boolean;
  /**
   * It sets up or tears down another project.
   */
  isSupport: boolean;
  baseURL?: string;
  specs: Array<string>;
};

/**
 * What a Markdown test takes from its project.
 */
export type ProjectSettings = {
  context: { [key in string]: JsonValue };
  launchArgs: Array<string>;
  executablePath?: string;
  timeout: number;
  actionTimeout: number;
  expectTimeout: number;
};

/**
 * To the hook, unasked.
 */
export type Push = { breakpoints: Array<Breakpoint> } | { pause: object };

export type Rect = { x: number; y: number; width: number; height: number };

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

export type RunErrorKind = 'noTests' | 'maxFailures';

export type StackFrame = { file: string; line: number; function?: string };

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

export type TestError = { place?: StackFrame; code: ErrorCode; message: string; details: Details };

export type TestRef = {
  id: string;
  retry: number;
  titles: Array<string>;
  file: string;
  project: string;
  /**
   * How many other tests of the command have not passed, where no reporter says so.
   */
  othersLeft: number;
};

export type TestResult = {
  id: string;
  retry: number;
  /**
   * An expected failure has `passed`, and an unexpected pass has `failed`.
   */
  status: TestStatus;
  durationMs: number;
  errors: Array<TestError>;
  steps: Array<TestStep>;
  attachments: Array<Attachment>;
};

export type TestStatus = 'passed' | 'failed' | 'skipped' | 'interrupted';

export type TestStep = { title: string; depth: number; durationMs: number; failed: boolean };

export type TextMatch = { text: string; exact: boolean } | { regex: string; flags: string };
