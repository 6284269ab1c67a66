// The jobs by which `footlight run` runs spec files. Mirrors `footlight_script::jobs`.
// The host schedules, retries and reports; the runtime loads files and runs one test at a time.
import type { Failure, Id, Place } from '../contract';

/** Which settings a job is under. Paths are absolute. */
export interface Under {
  config: string | null;
  /** The index of one of the config's projects, whose names may repeat. */
  project: number;
  /** From flags, under Playwright's names. They win over the config, and `test.use` wins over them. */
  use: Record<string, unknown>;
  /** How many tests may run at once. */
  workers: number;
  /** From `--retries`. It wins over the config. */
  retries: number | null;
  /** Which part, counted from 1, and of how many. */
  shard: [number, number] | null;
}

/** Each worker loads a file anew, and it may declare its tests in another order, or under other titles. */
export interface TestName {
  titles: string[];
  /** Its place when the file was listed. */
  index: number;
}

/** A job is started as an entry is, and its result is the `value` of the outcome. After each stands that result. */
export type Job =
  /** With no file, it gives Playwright Test's defaults. */
  | { op: 'config'; file: string | null } // Config
  /**
   * Loads a spec file. `only` is left for the host to apply, across all files. Parallel tests that have a `beforeAll`
   * or an `afterAll` are put in one group for each worker, so that those hooks do not run for each test.
   */
  | { op: 'list'; file: string; under: Under } // ListedTest[]
  /**
   * Runs one test of the file, with any `beforeAll` that has not run. `next` is the test of the same
   * file that this worker runs next, so that `afterAll` runs with the last. After a failure every `afterAll` runs and
   * worker fixtures are torn down, since the host then ends the worker.
   */
  | {
      op: 'test';
      file: string;
      under: Under;
      test: TestName;
      next: TestName | null;
      retry: number;
      workerIndex: number;
      parallelIndex: number;
      /** Whether `page.pause()` halts. Otherwise it returns at once, as it does in headless Playwright. */
      debug: boolean;
      /** Whether to halt before tear-down when the test has passed, too. */
      haltAtEnd: boolean;
    } // TestProgress
  /** Goes on after a halt. Console entries may have run meanwhile, and the test's clock has stood still. */
  | { op: 'resume' } // TestProgress
  /** Gives `process.env` as the files loaded so far have left it. */
  | { op: 'environment' } // Record<string, string>
  /** Makes that of another worker this one's, before anything is loaded. */
  | { op: 'inherit'; environment: Record<string, string> } // null
  /** Applies `use` to the context of the entry's page, for a Markdown test. */
  | { op: 'use'; under: Under } // null
  /** Tears down worker fixtures. */
  | { op: 'shutDown' }; // null

/** A regular expression as JavaScript prints it, `/source/flags`. Globs are converted. */
export type Pattern = string;

export interface Project {
  /** Its place in the config. */
  index: number;
  /** Empty if the config has no projects, and this stands for the config itself. */
  name: string;
  testDir: string;
  /** Whether the config sets `testDir`, or leaves it at its own folder. */
  namesTestDir: boolean;
  respectGitIgnore: boolean;
  /** Against a file's absolute path, with forward slashes. */
  testMatch: Pattern[];
  testIgnore: Pattern[];
  timeout: number;
  expectTimeout: number;
  actionTimeout: number;
  retries: number;
  fullyParallel: boolean;
  baseURL: string | null;
  /** Why it cannot be run, such as `browserName "firefox"` or `dependencies`. */
  refused: string[];
}

export interface WebServer {
  command: string;
  name: string | null;
  url: string | null;
  port: number | null;
  cwd: string;
  env: Record<string, string>;
  timeout: number;
  reuseExistingServer: boolean;
  showsStdout: boolean;
  showsStderr: boolean;
  ignoreHTTPSErrors: boolean;
}

export interface Config {
  /** Never empty. */
  projects: Project[];
  /** A count, or a share of the cores such as `50%`. */
  workers: number | string | null;
  forbidOnly: boolean;
  globalTimeout: number;
  webServers: WebServer[];
  /** Settings that could change a test's result and that Footlight lacks, such as `globalSetup`. Nothing is run. */
  refused: string[];
  /** Settings that only shape Playwright's own output, such as `reporter` or `use.trace`. They are named, and left. */
  leftAside: string[];
}

export interface ListedTest {
  /** Its describes, then its own title. */
  titles: string[];
  tags: string[];
  line: number;
  /** Where the describes around it are declared. */
  describeLines: number[];
  /** Whether it is among those that the `only` marks of its file choose. */
  only: boolean;
  /** Marked as skipped where it is declared, so that it needs no worker. */
  skipped: boolean;
  /** Tests of one file with the same number run in order on one worker. */
  group: number;
  /** Tests with the same number are skipped after one fails, and retried together. */
  serial: number | null;
  /** From `describe.configure`. */
  retries: number | null;
}

export interface TestError extends Failure {
  /** The user's own frames, innermost first. */
  stack: Place[];
}

/** A hook, a `test.step` or a Playwright call, in the order that they began. */
export interface TestStep {
  title: string;
  depth: number;
  durationMs: number;
  failed: boolean;
}

export type TestProgress =
  /**
   * The test waits with its pages still open: at `page.pause()`, at its first failure (before `afterEach`), or at its
   * end. `page` is the page that it last used. `error.details.locator` is as for an entry.
   */
  | { state: 'halted'; why: 'pause' | 'failure' | 'end'; page: Id | null; stack: Place[]; error?: TestError }
  | {
      state: 'finished';
      /** An expected failure has `passed`, and an unexpected pass has `failed`, with an error that says so. */
      status: 'passed' | 'failed' | 'skipped';
      errors: TestError[];
      steps: TestStep[];
      attachments: { name: string; contentType: string; base64: string }[];
      /** After a `beforeAll` has failed: the titles of the tests under it. Those still to run count as skipped. */
      blocked: string[][];
    };
