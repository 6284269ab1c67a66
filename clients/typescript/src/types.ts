// What the agent methods take and give.

export interface Timed {
  /** 0 is no limit. The default is the session's. */
  timeoutMs?: number;
}

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface PageElement {
  /** Names this element for as long as it lives. */
  id: string;
  role: string;
  label: string;
  /** A field's text is its value. */
  text: string;
  /** The test id. */
  key: string | null;
  type: string;
  attrs: Record<string, string>;
  bounds: Rect | null;
  enabled: boolean;
  visible: boolean;
}

export interface ElementDetails extends PageElement {
  /** As Playwright code. */
  locator: string | null;
}

/** All of these must hold. */
export interface ElementFilter {
  role?: string;
  type?: string;
  text?: string;
  key?: string;
  selector?: string;
}

export interface ElementList {
  elements: PageElement[];
  truncated: boolean;
}

export interface TreeNode extends PageElement {
  childCount: number;
  children: TreeNode[];
}

export interface TreeSnapshot {
  /** Its `label` is the page's title. */
  root: Pick<TreeNode, 'role' | 'type' | 'label' | 'childCount' | 'children'>;
  truncated: boolean;
}

export interface ScreenSummary {
  screenTitle: string;
  url: string;
  primaryActions: string[];
  elements: Pick<PageElement, 'id' | 'role' | 'label'>[];
  truncated: boolean;
  flows: { name: string; steps: string }[];
}

export interface ActionResult {
  status: 'ok';
  matchedElementId: string | null;
  /** The Playwright that it amounted to. */
  code: string;
  /** One that the action has opened. The page is blocked until `answerDialog`. */
  dialog?: { id: number; type: string; message: string };
}

export type Direction = 'up' | 'down' | 'left' | 'right';

export interface PageError {
  /** Milliseconds since 1970. */
  timestamp: number;
  type: 'exception' | 'console';
  message: string;
  stack: string;
}

export type LogLevel = 'debug' | 'info' | 'warning' | 'error';

export interface LogLine {
  timestamp: number;
  level: LogLevel;
  message: string;
}

export interface PerformanceMetrics {
  meanFrameTimeMs: number;
  p99FrameTimeMs: number;
  jankyFrames: number;
  fps: number;
  frames: number;
  /** How long the figures cover. */
  windowMs: number;
}

export interface Config {
  /** The default of the agent methods. */
  timeoutMs?: number;
  viewport?: { width: number; height: number };
  locale?: string;
  timezoneId?: string;
  colorScheme?: 'light' | 'dark' | 'no-preference';
  reducedMotion?: 'reduce' | 'no-preference';
  offline?: boolean;
  testIdAttribute?: string;
}

export interface Execution<Value = unknown> {
  kind: 'action' | 'extraction';
  /** Such as `string`, `array` or `locator`. */
  type: string;
  value?: Value;
  durationMs: number;
}
