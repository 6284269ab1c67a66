// The types of a Footlight plugin. Copy this file to where your plugins are.
import type { APIRequestContext, BrowserContext, Page } from '@playwright/test';

export interface Fixtures {
  page: Page;
  context: BrowserContext;
  /** It has cookies of its own. `page.request` has the browser's. */
  request: APIRequestContext;
}

/** Its secrets are masked. */
export interface Step {
  description: string;
  code: string;
}

export interface EndedStep extends Step {
  status: 'passed' | 'failed';
  durationMs: number;
  error: string | null;
}

export interface Test {
  name: string;
  baseUrl: string | null;
  /** The names of the variables that its steps read. */
  secrets: string[];
  steps: Step[];
}

export interface Command {
  /** For `/help` and completion. */
  summary?: string;
  /** `args` is the rest of the line. A string is shown as it is, and any other value as JSON. */
  run(given: Fixtures & { args: string }): unknown;
}

export interface ExportFormat {
  /** Of the file, with no dot. The default is `txt`. */
  extension?: string;
  write(test: Test): string | Promise<string>;
}

/** A plugin's default export. Names are small letters, digits and hyphens. */
export interface Plugin {
  commands?: Record<string, Command>;
  exportFormats?: Record<string, ExportFormat>;
  /** After each step of a Markdown test. It cannot change the step's result. */
  onStep?(given: Fixtures & { step: EndedStep }): unknown;
  /** In place of the agent method's own clearing of cookies and storage. */
  resetAppState?(given: Fixtures): unknown;
}
