// What the driver may ask of the page engine. Mirrors `footlight_driver::engine`.
// The engine runs in an isolated world of one document, and knows nothing of other frames.
import type { AgentOp } from './agent/contract';
import type { InspectOp } from './inspect/contract';
import type { ObserveOp } from './observe/contract';
import type { RecorderOp } from './recorder/contract';
import type { Pattern, Step } from './steps';

/** Names one element of this document for as long as it lives, and never another. */
export type ElementId = number;
export interface Point {
  x: number;
  y: number;
}
export interface Rect extends Point {
  width: number;
  height: number;
}

export interface Request {
  id: number;
  /** Where the steps start; the document by default. With no steps it is the target itself. */
  root?: ElementId;
  steps: Step[];
  /** Whether several matches are an error for an operation on one element. If not, it takes the first. */
  strict: boolean;
  op: Op | AgentOp | InspectOp | ObserveOp | RecorderOp;
  /**
   * The `key` of the last `waiting` reply. While the outcome would be that same one, the engine
   * keeps trying, for up to `waitMs`. Any other outcome is returned at once, so the call log stays live.
   */
  seen?: string;
  waitMs: number;
  /** An iframe above this document is not visible, so nothing in it is. */
  hiddenFrame?: boolean;
}

export interface Resolved {
  id: ElementId;
  /** As in a Playwright call log: `<button class="a">Save</button>`. */
  preview: string;
}

export type Reply =
  | { status: 'done'; value?: unknown; element?: Resolved }
  /** `reason` is a call-log line such as `element is not enabled`. It is absent while nothing matches. */
  | { status: 'waiting'; key: string; reason?: string; element?: Resolved; received?: unknown }
  /** `matches` holds the first ten, each with a locator that matches it alone. */
  | { status: 'ambiguous'; count: number; matches: { preview: string; locator: Step[] }[] }
  /** Nothing was done. The driver installs the toolkit and asks again. */
  | { status: 'needsToolkit' }
  /** `detached`: `root` has left the document and the operation needs it there. */
  | { status: 'failed'; kind: 'selector' | 'detached' | 'other'; message: string };

export type State = 'visible' | 'hidden' | 'enabled' | 'disabled' | 'editable' | 'checked';
/** The events that a guard watches: those of a click, a tap, or a move alone. */
export type Gesture = 'mouse' | 'tap' | 'hover';

export interface FilePayload {
  name: string;
  mimeType: string;
  base64: string;
}

export interface PointerOp {
  name: 'pointer';
  gesture: Gesture;
  /** Whether the element must be enabled, besides visible and stable. */
  enabled: boolean;
  /** From the top left of the padding box. */
  position?: Point;
  /** Skips the state checks and the hit test, and sets no guard. */
  force: boolean;
  scroll: boolean;
  /** The guard swallows the gesture even when it hits. */
  trial: boolean;
  /** Whether to set a guard. Without one, the hit test alone decides. */
  guard: boolean;
  /** How often the driver has had to start again, e.g. for a cover in a parent frame; varies the scroll alignment. */
  retries: number;
  /** The document is in an iframe: after a scroll, let a frame be drawn, since input is routed by the last one. */
  framed: boolean;
  /** How long ago the driver last sent the page input or ran code in it. */
  unprovokedMs: number;
  clicks: number;
  /** How long the button stays down. */
  holdMs: number;
  /** It is either half of a drag. */
  drags: boolean;
}

export type Expected = string | Pattern;

/** One locator or page matcher. The fields are the matcher's own arguments and options. */
export interface Expectation {
  /** `toHaveText`, `toBeVisible`, `toHaveTitle`, `toMatchAriaSnapshot`, and so on. Not `toHaveJSProperty` or `toHaveURL`. */
  matcher: string;
  not: boolean;
  /** Absent for `toHaveAttribute(name)`. A number for `toHaveCount`. For `toMatchAriaSnapshot`, the YAML parsed with the failsafe schema. */
  expected?: unknown;
  /** The attribute or CSS property. */
  property?: string;
  ignoreCase?: boolean;
  useInnerText?: boolean;
  ratio?: number;
  pseudo?: 'before' | 'after';
  /** `{ visible: false }`, `{ checked: false }`, `{ attached: false }`, `{ enabled: false }` or `{ editable: false }`. */
  state?: boolean;
  indeterminate?: boolean;
}

export interface SnapshotOptions {
  mode: 'default' | 'ai';
  depth?: number;
  boxes: boolean;
  /** Gives the value of `ariaSnapshotJSON` in place of the text. */
  json: boolean;
  /** Goes before each ref: '' in the main frame, `f1` and so on in the others. */
  refPrefix: string;
}

/** After each operation stands its `value`. One on a single element waits for that element, unless it says otherwise. */
export type Op =
  // On all the matches. These never wait.
  /** With `seek`, a miss scrolls a Flutter app's lazy lists on, for a caller that will ask again. */
  | { name: 'count'; seek?: boolean } // number
  | { name: 'elements' } // ElementId[]
  | { name: 'readAll'; what: 'textContent' | 'innerText' } // string[]
  | { name: 'rects'; limit: number } // { count, rects: Rect[] }: the boxes of the first matches that have one
  // Reading one element.
  | { name: 'peek' } // boolean: whether it is there; never waits
  | { name: 'frameOwner'; wait: boolean } // as `peek`, but fails unless it is an <iframe> or a <frame>
  | { name: 'read'; what: 'textContent' | 'innerText' | 'innerHTML' | 'inputValue' } // string | null
  | { name: 'attribute'; attribute: string } // string | null
  | { name: 'boundingBox' } // Rect | null, in this frame's viewport
  | { name: 'is'; state: State } // boolean; `visible` and `hidden` never wait
  | { name: 'checkable' } // { checked, radio, lags? }; fails if it cannot be checked. `lags`: the state follows a click late
  | { name: 'waitFor'; state: Exclude<State, 'checked'> | 'attached' | 'detached' | 'stable' }
  /** `done` once it holds, with `not` applied. Until then `waiting`, with `received`; that is absent if there is no element. */
  | { name: 'expect'; expectation: Expectation }
  /** With no steps and no root, the whole page. In `ai` mode the driver puts each listed iframe's snapshot under its ref. */
  | ({ name: 'ariaSnapshot' } & SnapshotOptions) // { snapshot: string | JSON, frames: { ref, element: ElementId }[] }
  | { name: 'normalize'; testIdAttribute: string } // Step[]
  // Acting.
  /** Checks, scrolls, hit-tests and sets the guard, all in one turn. */
  | PointerOp // Point, in this frame's viewport; with `steps` if a drag that ends there needs that many moves
  /**
   * On an iframe element: maps points from its content to this viewport, through borders, padding and transforms.
   * With `hit`, the first point must reach the iframe: if not, the reply is `waiting` and names the cover.
   * With `guard` too, any event of the gesture that arrives in this document is swallowed as a miss.
   */
  | { name: 'mapFromFrame'; points: Point[]; hit: boolean; guard?: Gesture } // Point[]
  /** Removes the guard. Has no target. A guard that nobody removes must not outlive its use for long. */
  | { name: 'releaseGuard' } // null, or the call-log line that says what took the gesture, which was swallowed
  /** Waits, focuses and selects. `true` means that the driver must now insert the text, or press Delete. */
  | { name: 'fill'; value: string; force: boolean } // boolean
  /** `caretToStart`: as `press` and `type` do for an input that was not focused. */
  | { name: 'focus'; caretToStart: boolean }
  | { name: 'blur' }
  | { name: 'selectText'; force: boolean }
  | { name: 'selectOption'; options: OptionQuery[]; force: boolean } // string[]
  /** Finds the file input (through its label too), and checks that it takes that many files, or a folder. */
  | { name: 'fileInput'; count: number; directory: boolean } // ElementId
  | { name: 'setFiles'; files: FilePayload[] }
  /** Waits until it is stable (and visible, if asked), then scrolls if needed. */
  | { name: 'scrollIntoView'; visible: boolean } // Rect, in this frame's viewport
  // On the document. These have no target.
  | { name: 'title' } // string
  | { name: 'isFlutter' } // boolean
  /** Whether the document or an open shadow root shows a field for a password or another secret, filled or not. */
  | { name: 'hasSecretField' } // boolean
  | { name: 'content'; includeShadow: boolean } // string
  | { name: 'setContent'; html: string }
  | { name: 'metrics' } // { scroll: Point, viewport: { width, height }, page: { width, height } }
  | {
      name: 'webStorage';
      area: 'local' | 'session';
      action: 'items' | 'get' | 'set' | 'remove' | 'clear';
      key?: string;
      value?: string;
    }
  /** Readies the document for a screenshot, until `restoreAfterScreenshot`. Waits for fonts. */
  | {
      name: 'prepareScreenshot';
      hideCaret: boolean;
      disableAnimations: boolean;
      style?: string;
      masks: ElementId[];
      maskColor: string;
      /** Also masks the fields and texts from which a secret can be read. */
      coverSecrets?: boolean;
    }
  | { name: 'restoreAfterScreenshot' }
  // The live view. These have no target.
  /** The drop-down <select> at a point, or the focused one. Its native list is not in screencast frames. */
  | { name: 'selectAt'; point?: Point } // null | { frame: ElementId, point?: Point } | { select: SelectList }
  | { name: 'selectedText' }; // string: what Ctrl+C would copy here

export interface OptionQuery {
  valueOrLabel?: string;
  value?: string;
  label?: string;
  index?: number;
  element?: ElementId;
}

export interface SelectList {
  element: ElementId;
  rect: Rect;
  name: string;
  options: { label: string; group?: string; selected: boolean; disabled: boolean }[];
}
