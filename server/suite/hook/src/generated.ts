// Generated from Rust by scripts/generate. Do not edit.

export type Adaptation = {
  use: { [key in string]: JsonValue };
  fallbackBaseURL: string | null;
  expectTimeout: number | null;
  markdown: Array<MarkdownSpec>;
};

export type Attachment = { name: string; contentType: string; path?: string; base64?: string };

export type Breakpoint = { file: string; firstLine: number; lastLine: number };

export type Call = {
  id: number;
  method: string;
  code: Code;
  selector?: string;
  frame?: string;
  isAssertion: boolean;
  wantsAbsence: boolean;
  stack: Array<StackFrame>;
  steps: Array<string>;
  page?: PageRef;
};

export type Code = Array<CodePart>;

export type CodePart = string | { selector: string };

export type Decision = { action: ResumeAction; selector: string | null; mend: Mend | null };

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
 * The result of `explainLocator`.
 */
export type Explanation = { count: number; links: Array<Link>; reasons: Array<string>; suggestions: Array<Suggestion> };

export type FailedLocator = string | Array<Step>;

export type Failure = { code: ErrorCode; message: string; details: Details };

export type HaltReason = 'pause' | 'breakpoint' | 'step' | 'call' | 'timeout' | 'test' | 'end';

export type Hold = {
  reason: HaltReason;
  test?: TestRef;
  call?: Call;
  origins: Array<Origin>;
  stack: Array<StackFrame>;
  page?: PageRef;
  error?: Failure;
  canRetry: boolean;
  canSkip: boolean;
  isLive: boolean;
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
  markdown?: number;
};

export type MarkdownSpec = {
  project: number;
  path: string;
  title: string;
  /**
   * On the command line, which wins over `testIgnore`.
   */
  isNamed: boolean;
};

export type Mend = { origin: number; selector: string };

export type Message =
  | { method: 'callBegan'; params: { call: Call; test?: TestRef } }
  | { method: 'callLogged'; params: { call: number; line: string } }
  | { method: 'callEnded'; params: { call: number; failed: boolean; asWritten: Array<StackFrame> } }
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

export type Origin = { selector?: string; file: string; line: number; function?: string };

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

export type PageRef = { target?: string; testIdAttribute?: string; baseURL?: string };

export type Permission = 'evaluate';

export type ProjectFacts = {
  name: string;
  testDir: string;
  isChromium: boolean;
  isSupport: boolean;
  baseURL?: string;
  specs: Array<string>;
};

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
};

export type TestError = { place?: StackFrame; code: ErrorCode; message: string; details: Details };

export type TestRef = {
  id: string;
  retry: number;
  titles: Array<string>;
  file: string;
  project: string;
  othersLeft: number;
};

export type TestResult = {
  id: string;
  retry: number;
  status: TestStatus;
  durationMs: number;
  errors: Array<TestError>;
  steps: Array<TestStep>;
  attachments: Array<Attachment>;
};

export type TestStatus = 'passed' | 'failed' | 'skipped' | 'interrupted';

export type TestStep = { title: string; depth: number; durationMs: number; failed: boolean };

export type TextMatch = { text: string; exact: boolean } | { regex: string; flags: string };
