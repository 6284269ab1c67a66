// What a document tells the driver of its own accord, and the recorder's operations. Mirrors `driver/src/recording.rs`.
// The engine only listens: it never stops, adds or delays an event, and never writes to the DOM.
import type { ElementId, FilePayload, Point, Rect } from '../contract';
import type { Assertion, Preferences } from '../inspect/contract';
import type { Step } from '../steps';

/** A function of the isolated world. It takes one `Report` as JSON with well-formed strings. */
export const REPORT_BINDING = '__footlightReport';

/** An element as it was before the page's own handlers ran. */
export interface Target {
  element: ElementId;
  /** The picker's first candidate in this document. It does not depend on what the gesture changes. */
  locator: Step[];
  /** Its ARIA role, or its tag if it has none. */
  role: string;
  /** What a person would call it: its name, or else a little of its text. May be empty. */
  name: string;
}

export type Modifier = 'Alt' | 'Control' | 'Meta' | 'Shift';

/**
 * One thing that was done. The session merges them into steps: it drops a click that only gave a field the focus, keeps
 * the last of a run of `fill` on one element, and lets a click with a higher `count` replace the one before it.
 */
export type Gesture =
  /** Sent just ahead of a gesture whose target it revealed, outermost first. */
  | { kind: 'hover'; target: Target }
  /** `position` is set only where the point matters, as on a canvas. */
  | {
      kind: 'click';
      target: Target;
      button: 'left' | 'right' | 'middle';
      modifiers: Modifier[];
      count: number;
      delay?: number;
      position?: Point;
    }
  /**
   * The field's whole text, after each edit. Sliders, dates and colours too. With `continuesSecret` it is more of the
   * secret of the last `fill`, though a Show button may have been pressed since and have replaced the field.
   */
  | { kind: 'fill'; target: Target; value: string; isSecret: boolean; continuesSecret: boolean }
  /** A key that is not typing, as `keyboard.press` takes it. With no target, nothing has the focus. */
  | { kind: 'press'; target?: Target; key: string }
  /** Instead of the click or the key that changed a checkbox or a radio button. */
  | { kind: 'check'; target: Target; checked: boolean }
  /** `byLabel` says that the labels name these options and no others. */
  | { kind: 'select'; target: Target; options: { value: string; label: string }[]; byLabel: boolean }
  /** A file input has changed. It has no target if it is hidden or outside the document. `files` follows. */
  | { kind: 'upload'; target?: Target; names: string[] }
  /** The contents, once read. A file over 20 MB has an empty `base64`. */
  | { kind: 'files'; files: FilePayload[] }
  /** Instead of the click. Positions are set where the centres would not do. */
  | { kind: 'drag'; target: Target; to: Target; position?: Point; toPosition?: Point; steps?: number };

/** In fractions, from 0 to 1, of the top-level page's visual viewport with its scrollbars. */
export type Box = Rect;

export type Report =
  /** The pointer or the focus has come into this frame, so the driver can find the way to it while it still exists. */
  | { type: 'arrived' }
  /**
   * A gesture may be starting. Some are known only after the page's handlers have run (a click after `mousedown`, a
   * `check` after `change`), so a dialog that opens between this and the next gesture belongs to that gesture.
   */
  | { type: 'began' }
  /**
   * Gestures come from trusted events, whoever caused them. The exception is `synthetic`: one that the engine's own
   * `selectOption` or `setFiles` made, which is how a person's answer in the live view reaches the page.
   */
  | { type: 'gesture'; gesture: Gesture; synthetic: boolean }
  /**
   * From `watcher.ts`, which runs in every document, recording or not. It is sent on each edit of a secret field,
   * ahead of the `fill`. `burst` stays the same while the edits are on the way to one value, and changes once the field
   * has lost the focus (other than to a Show button), got Enter, or had all its text replaced. `label` is its label,
   * placeholder, name or id.
   */
  | { type: 'secret'; burst: number; label: string; value: string }
  /**
   * From the watcher too: where a secret of this document can be read, sent when that changes and before it is drawn.
   * `[]` is nowhere, and `null` is somewhere in a cross-origin frame. A document that goes away sends no last report.
   */
  | { type: 'shown'; boxes: Box[] | null };

/** `Engine.record`: starts with preferences, and stops with null. Either may be repeated. */
export type Record = (preferences: Preferences | null) => void;

export interface Change extends Assertion {
  locator: Step[];
  /** Such as `Check that the heading "Your cart" is shown`. */
  words: string;
}

/** After each operation stands its `value`. */
export type RecorderOp =
  /**
   * Has no target. Assertions that hold now about what has changed since the start of the last gesture, or about the
   * main heading and messages of a document that has had none. The most telling come first, and none has a password.
   */
  { name: 'changes'; preferences: Preferences; limit: number }; // Change[]
