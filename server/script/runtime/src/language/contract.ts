// Help with the editor's text. Mirrors `footlight_script::assist`. Nothing here runs the user's code.
import type { Step } from '../../../../driver/engine/src/steps';
import type { Failure, Id, Target } from '../contract';

/**
 * `Runtime.prepare` gives this as JSON, or undefined if the text needs no change. The host calls it before it
 * compiles each entry, so ordinary JavaScript must pass through at almost no cost.
 */
export type Prepared =
  /** `from` is set if the text was in another language, and the JavaScript is then shown to the user. */
  | { code: string; from?: 'Python' | 'Java' | 'C#' }
  /** Says which part was not understood or is nested too deeply, with `line` and `column` in its details. */
  | { error: Omit<Failure, 'code'> & { code: 'SYNTAX_ERROR' | 'LIMIT_EXCEEDED' } };

/** Comes as `{ type: 'assist', id, page, request }`, and is answered by `{ type: 'assisted', id, result }`. */
export type AssistRequest =
  /** The last locator in the text, which may be unfinished or in any dialect. */
  | { op: 'locate'; code: string } // Located | null
  | { op: 'complete'; before: string } // Completions, as in frontend/editor/src/contract.ts
  /** Null unless the text is in another language, and can be put into JavaScript. */
  | { op: 'translate'; code: string } // string | null
  /**
   * The text with each fix in place of the locator that failed, or the fix alone if that cannot be found in it.
   * Null for a fix that would fail in the same way.
   */
  | { op: 'repair'; code: string; failed: Step[]; fixes: Step[][] }; // (string | null)[]

export interface Located {
  target: Target;
  page: Id;
  /** The method or matcher that the text goes on to call on it, under its JavaScript name. */
  method?: string;
}

export type Vocabulary = 'role' | 'name' | 'label' | 'placeholder' | 'text' | 'altText' | 'title' | 'testId';

export interface Completions {
  /** The UTF-16 offset where the text to replace starts. */
  from: number;
  options: Completion[];
}

export interface Completion {
  label: string;
  detail?: string;
  kind: 'method' | 'property' | 'variable' | 'option' | 'value';
  /** Inserted in place of the label; `$0` marks the cursor. */
  insert?: string;
}
