// Generated from Rust by scripts/generate. Do not edit.

export type ExportFormat = 'ts' | 'js' | 'python' | string;

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type Problem = {
  /**
   * Counted from 0. It is absent for a problem of the whole test.
   */
  step?: number;
  message: string;
};

export type RewriteRequest = { op: 'step'; code: string } | { op: 'export'; test: TestToExport; to: ExportFormat };

/**
 * A step with no code is resolved from its words.
 */
export type StepText = { description: string; code: string };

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

export const LOCATOR_METHODS = [
  { name: 'all', flutterUse: null, words: '' },
  { name: 'allInnerTexts', flutterUse: null, words: 'Read the texts of $it' },
  { name: 'allTextContents', flutterUse: null, words: 'Read the texts of $it' },
  { name: 'ariaSnapshot', flutterUse: null, words: '' },
  { name: 'ariaSnapshotJSON', flutterUse: null, words: '' },
  { name: 'blur', flutterUse: null, words: 'Leave $it' },
  { name: 'boundingBox', flutterUse: 'read', words: '' },
  { name: 'check', flutterUse: 'tap', words: 'Check $it' },
  { name: 'clear', flutterUse: 'type', words: 'Clear $it' },
  { name: 'click', flutterUse: 'tap', words: 'Click $it' },
  { name: 'count', flutterUse: null, words: 'Count $it' },
  { name: 'dblclick', flutterUse: 'point', words: 'Double-click $it' },
  { name: 'dispatchEvent', flutterUse: null, words: 'Send $1 to $it' },
  { name: 'dragTo', flutterUse: 'point', words: 'Drag $it to $1' },
  { name: 'drop', flutterUse: null, words: '' },
  { name: 'elementHandle', flutterUse: null, words: '' },
  { name: 'elementHandles', flutterUse: null, words: '' },
  { name: 'evaluate', flutterUse: null, words: 'Run a script on $it' },
  { name: 'evaluateAll', flutterUse: null, words: '' },
  { name: 'evaluateHandle', flutterUse: null, words: '' },
  { name: 'fill', flutterUse: 'type', words: 'Type $1 into $it' },
  { name: 'focus', flutterUse: 'type', words: 'Focus $it' },
  { name: 'getAttribute', flutterUse: 'read', words: 'Read $1 of $it' },
  { name: 'hideHighlight', flutterUse: null, words: '' },
  { name: 'highlight', flutterUse: null, words: '' },
  { name: 'hover', flutterUse: 'point', words: 'Hover over $it' },
  { name: 'innerHTML', flutterUse: null, words: '' },
  { name: 'innerText', flutterUse: 'read', words: 'Read the text of $it' },
  { name: 'inputValue', flutterUse: 'read', words: 'Read the value of $it' },
  { name: 'isChecked', flutterUse: 'read', words: '' },
  { name: 'isDisabled', flutterUse: 'read', words: '' },
  { name: 'isEditable', flutterUse: null, words: '' },
  { name: 'isEnabled', flutterUse: 'read', words: '' },
  { name: 'isHidden', flutterUse: null, words: '' },
  { name: 'isVisible', flutterUse: null, words: '' },
  { name: 'normalize', flutterUse: null, words: '' },
  { name: 'press', flutterUse: 'type', words: 'Press $raw in $it' },
  { name: 'pressSequentially', flutterUse: 'type', words: 'Type $1 into $it' },
  { name: 'screenshot', flutterUse: 'show', words: 'Take a screenshot of $it' },
  { name: 'scrollIntoViewIfNeeded', flutterUse: 'show', words: 'Scroll to $it' },
  { name: 'selectOption', flutterUse: null, words: 'Select $1 in $it' },
  { name: 'selectText', flutterUse: 'type', words: 'Select the text of $it' },
  { name: 'setChecked', flutterUse: 'tap', words: 'Set $it to $1' },
  { name: 'setInputFiles', flutterUse: null, words: 'Upload $1 to $it' },
  { name: 'tap', flutterUse: 'tap', words: 'Tap $it' },
  { name: 'textContent', flutterUse: 'read', words: 'Read the text of $it' },
  { name: 'type', flutterUse: 'type', words: 'Type $1 into $it' },
  { name: 'uncheck', flutterUse: 'tap', words: 'Uncheck $it' },
  { name: 'waitFor', flutterUse: 'read', words: 'Wait for $it' },
  { name: 'waitForFunction', flutterUse: null, words: '' },
] as const;
