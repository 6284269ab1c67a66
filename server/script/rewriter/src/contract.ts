// Rewrites the code of test steps. Mirrors `footlight_script::rewrite`. It reads code, and never runs it.
// It runs in QuickJS with nothing but ECMAScript, as `globalThis.__rewrite(json): json`.

export interface Step {
  description: string;
  /** JavaScript or TypeScript. Steps share one scope, and as in the console a name may be declared again. */
  code: string;
}

export interface Test {
  name: string;
  /** An export uses it only where the project's own settings give none. */
  baseUrl: string | null;
  /** The variables of `process.env` that it needs. */
  secrets: string[];
  /** Context options under Playwright's names, such as `viewport`, `locale` or `testIdAttribute`. */
  use: Record<string, unknown>;
  steps: Step[];
  /** It drives a Flutter app, so the file gets what Playwright needs for that. */
  flutter?: boolean;
}

/** After each stands its result. */
export type Request =
  /**
   * A console entry as a step: with `page.` before a bare finder, `await` before each call that needs it, semicolons,
   * and words for what it does. Of a pasted `test(…)`, the body is taken. Other text keeps its layout.
   */
  | { op: 'step'; code: string } // Step
  /** A whole file for `@playwright/test` or pytest-playwright. */
  | { op: 'export'; test: Test; to: 'ts' | 'js' | 'python' }; // string

/** `step` counts from 0, and is absent for a problem of the whole. `line` is within the step's code. */
export interface Problem {
  step?: number;
  line?: number;
  message: string;
}

/** Every problem is given, not only the first. */
export type Reply = { result: unknown } | { problems: Problem[] };
