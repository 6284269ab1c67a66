// What the agent methods take and give.
import type { Outcome } from './generated.js';

export type {
  ActionResult,
  Direction,
  ElementDetails,
  ElementFilter,
  ElementList,
  ElementNode as TreeNode,
  LogLevel,
  LogLine,
  PageElement,
  PageError,
  PerformanceMetrics,
  Rect,
  ScreenSummary,
  TreeSnapshot,
} from './generated.js';

export interface Timed {
  /** 0 is no limit. The default is the session's. */
  timeoutMs?: number;
}

export type Config = {
  /** The default of the agent methods. */
  timeoutMs?: number;
  viewport?: { width: number; height: number };
  locale?: string;
  timezoneId?: string;
  colorScheme?: 'light' | 'dark' | 'no-preference';
  reducedMotion?: 'reduce' | 'no-preference';
  offline?: boolean;
  testIdAttribute?: string;
};

export type Execution<Value = unknown> = Omit<Outcome, 'value'> & { value?: Value };
