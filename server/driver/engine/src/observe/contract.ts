// How the autopilot and outside agents see a document. Mirrors `driver/src/observe.rs`. Nothing here changes the page,
// and no password is ever in an answer.
import type { ElementId } from '../contract';

/** A line of the outline: a control, a heading, a run of text, or a container that gives them their meaning. */
export interface Line {
  /** Absent for a run of text. */
  element?: ElementId;
  /** Counts only the containers that have a line. */
  depth: number;
  /** Its ARIA role; `text`; or `clickable` for an element with no role that looks made to be clicked. */
  role: string;
  /** One line, cut to about 100 characters; a run of text to about 300. */
  name: string;
  /** Such as `disabled`, `checked`, `expanded`, `focused`, `invalid`, `value "demo"`, `options "S", "M" and 4 more`. */
  states: string[];
  /** Against this frame's viewport. While a modal dialog is open, what is outside it is `behind`. */
  place: 'dialog' | 'view' | 'above' | 'below' | 'behind';
  /** The driver puts the frame's own lines under it. */
  isFrame: boolean;
}

export interface Outline {
  /** In document order. */
  lines: Line[];
  /** Roughly how many lines `limit` left out. Those of a dialog are kept first, then the view, then the nearest. */
  omitted: { above: number; below: number; other: number };
}

/** What the words of a step are to be done to. */
export type Purpose = 'click' | 'type' | 'check' | 'select' | 'hover' | 'any';

export interface Fit {
  element: ElementId;
  role: string;
  name: string;
  /** From 0 to 1, and comparable across frames. Equal scores mean that the words cannot tell them apart. */
  score: number;
  /** A few words of the row, card or section that it is in, to tell it from its twins. */
  context: string;
}

/** After each operation stands its `value`. */
export type ObserveOp =
  /** On one element, or with no target on the document. */
  | { name: 'outline'; limit: number } // Outline
  /** Has no target. The lines that have all the words of `query`, each with its containers and the controls beside it. */
  | { name: 'search'; query: string; limit: number } // { lines: Line[], count: number }
  /**
   * Has no target. The visible elements that a person could mean by `words`, best first. The words are as typed: they
   * may hold quotes, a kind of control (`the Save button`), a place (`Delete in the row of Ada`, `Add to cart for Lamp`)
   * or a position (`the second link`). For `select` they may be empty, and `option` is the option that is wanted.
   */
  | { name: 'fit'; words: string; purpose: Purpose; option?: string; limit: number } // Fit[]
  /**
   * On one element. The words that a person would take as saying what activating it does: its name, and for `submits`
   * (Enter in a field) the name of the button that would be pressed.
   */
  | { name: 'consequence'; submits: boolean } // { name: string, role: string, href: string | null }
  /** Has no target. Answers once the DOM has been still for `quietMs`, or after `limitMs`. Says whether it was still. */
  | { name: 'quiet'; quietMs: number; limitMs: number }; // boolean
