// What the hook and Footlight say to each other, as lines of JSON. Mirrors `footlight_suite::playwright::messages`.

/** `settings.json`, beside the hook. */
export interface Settings {
  port: number;
  token: string;
  /** Whether a person or an agent is there to answer a hold. */
  holds: boolean;
  /** Whether Footlight prints the results, in place of Playwright's terminal reporters. */
  ownsTerminal: boolean;
  keepsScreenshots: boolean;
  /** Whether the runner should list its spec files, to check the command line's patterns against. */
  listsSpecs: boolean;
  /** The run only sets up a project for the Test tab, whatever tests the config would choose. */
  onlyPrepares: boolean;
  executablePath: string | null;
  headless: boolean | null;
  cdp: string | null;
  credentials: AppCredentials | null;
  /** The one test to run again. */
  only: TestRef | null;
}

export interface AppCredentials {
  username: string;
  password: string;
  /** Those that get them besides the app's. */
  origins: string[];
}

export interface StackFrame {
  file: string;
  line: number;
  function?: string;
}

/** Where a link of a locator was made. */
export interface Origin extends StackFrame {
  /** That of the locator as far as this link. A locator inside another has none. */
  selector?: string;
}

/** The selector that one of a call's origins, given by its index, makes once the source is mended. */
export interface Mend {
  origin: number;
  selector: string;
}

export interface TestRef {
  id: string;
  retry: number;
  titles: string[];
  file: string;
  project: string;
  /** How many other tests of the command have not passed, where no reporter says so. */
  othersLeft?: number;
}

export interface PageRef {
  /** CDP's id. It is absent for a browser that cannot be shown. */
  target?: string;
  testIdAttribute?: string;
  baseURL?: string;
}

/** JavaScript, with a selector wherever a locator stands. */
export type Code = (string | { selector: string })[];

export interface Call {
  id: number;
  /** The method or matcher, under its JavaScript name. */
  method: string;
  code: Code;
  selector?: string;
  /** CDP's id of the frame that the selector starts from, if that is not the main one. */
  frame?: string;
  isAssertion: boolean;
  /** It waits for its locator to match nothing, or for something not to hold. */
  wantsAbsence: boolean;
  /** The user's own frames, innermost first. */
  stack: StackFrame[];
  /** The titles of the `test.step` calls around it, outermost first. */
  steps: string[];
  page?: PageRef;
}

export interface Failure {
  code: 'TIMEOUT' | 'STRICT_MODE_VIOLATION' | 'ASSERTION_FAILED' | 'SCRIPT_ERROR';
  message: string;
}

export interface Hold {
  /** At `end` a test has passed, and its page is about to close. */
  reason: 'pause' | 'breakpoint' | 'step' | 'call' | 'timeout' | 'test' | 'end';
  test?: TestRef;
  call?: Call;
  /** Where each link of the call's locator was made, last link first. */
  origins: Origin[];
  stack: StackFrame[];
  page?: PageRef;
  error?: Failure;
  canRetry: boolean;
  canSkip: boolean;
  /** The call is still under way, so a retry only gives it more time. */
  isLive?: boolean;
}

export interface Decision {
  action: 'continue' | 'step' | 'retry' | 'skip' | 'stop';
  /** To retry with, starting from the main frame. */
  selector?: string | null;
  mend?: Mend | null;
}

export interface Breakpoint {
  file: string;
  firstLine: number;
  lastLine: number;
}

export interface ProjectFacts {
  name: string;
  testDir: string;
  isChromium: boolean;
  /** It sets up or tears down another project. */
  isSupport: boolean;
  baseURL?: string;
  specs: string[];
}

export interface Adaptation {
  /** It goes over each project's `use`. */
  use: Record<string, unknown>;
  fallbackBaseURL: string | null;
  expectTimeout: number | null;
  /** `project` is an index of the config's projects. */
  markdown: { project: number; path: string; title: string; isNamed: boolean }[];
}

export interface ListedTest {
  id: string;
  titles: string[];
  file: string;
  line: number;
  project: string;
  /** An index of `Adaptation.markdown`. */
  markdown?: number;
}

export interface TestResult {
  id: string;
  retry: number;
  /** An expected failure has `passed`, and an unexpected pass has `failed`. */
  status: 'passed' | 'failed' | 'skipped' | 'interrupted';
  durationMs: number;
  errors: (Failure & { place?: StackFrame })[];
  steps: { title: string; depth: number; durationMs: number; failed: boolean }[];
  attachments: { name: string; contentType: string; path?: string; base64?: string }[];
}

/** What a Markdown test takes from its project. */
export interface ProjectSettings {
  context: Record<string, unknown>;
  launchArgs: string[];
  executablePath?: string;
  timeout: number;
  actionTimeout: number;
  expectTimeout: number;
}

export interface Notifications {
  callBegan: { call: Call; test?: TestRef };
  callLogged: { call: number; line: string };
  /** `asWritten` are the origins of its locator that it has used unmended. */
  callEnded: { call: number; failed: boolean; asWritten: StackFrame[] };
  typed: { code: Code; password?: string };
  pageError: { test: TestRef; text: string };
  /** Whether a process that leads a group of its own, such as a web server, is now running. */
  group: { pid: number; isRunning: boolean };
  browserLaunched: { browserName: string };
  runBegan: { tests: ListedTest[]; workers: number };
  output: { test?: string; text: string; isError: boolean };
  testEnded: TestResult;
  runError: { message: string; place?: StackFrame; kind?: 'noTests' | 'maxFailures' };
}

/** From Footlight, as a result with no id. */
export type Push = { breakpoints: Breakpoint[] } | { pause: object };

export interface Requests {
  /** Names and values that the test sends or finds in its environment, among which may be secrets. */
  values: { params: { pairs: [string, string][] }; result: unknown };
  breakpoints: { params: object; result: Breakpoint[] };
  hold: { params: Hold; result: Decision };
  configure: { params: { version: string; projects: ProjectFacts[] }; result: Adaptation };
  findBrowser: { params: { headless: boolean }; result: string };
  /** Gives the test's error, or an empty text. */
  runMarkdown: { params: { test: TestRef; index: number; settings: ProjectSettings }; result: string };
  runEnded: { params: { status: string }; result: unknown };
}
