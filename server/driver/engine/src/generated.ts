// Generated from Rust by scripts/generate. Do not edit.

/**
 * In CSS pixels. The sides are top, right, bottom and left.
 */
export type BoxModel = {
  /**
   * The border box, in its frame's viewport.
   */
  rect: Rect;
  margin: [number, number, number, number];
  border: [number, number, number, number];
  padding: [number, number, number, number];
};

export type Button = 'left' | 'right' | 'middle';

/**
 * One document's snapshot.
 */
export type Capture = {
  /**
   * For the next `Capture`. No other of any document has it.
   */
  token: string;
  /**
   * The JSON of its root element, in the form of Playwright's traces. No secret field's value is in it.
   */
  markup: string;
  /**
   * It refers to no earlier one.
   */
  isFresh: boolean;
  url: string;
  doctype?: string;
  viewport: Size;
  frames: Array<FrameOwner>;
  /**
   * The texts of linked style sheets that scripts have changed, by URL. Only those that the last one had otherwise.
   */
  sheets: { [key in string]: string };
  /**
   * The URLs of the style sheets, images and fonts that no snapshot since the last fresh one has named.
   */
  files: Array<string>;
};

/**
 * An assertion that holds now, about something that has changed.
 */
export type Change = {
  locator: Array<Step>;
  /**
   * Such as `Check that the heading "Your cart" is shown`.
   */
  words: string;
  /**
   * On the first candidate.
   */
  code: string;
  /**
   * Under its JavaScript name, such as `toHaveValue`.
   */
  matcher: string;
  not: boolean;
  arguments: Array<string>;
};

export type Choice = { value: string; label: string };

/**
 * Something in the page that may be why a call fails.
 */
export type Clue = {
  kind: ClueKind;
  /**
   * Whole sentences, which do not say when.
   */
  text: string;
  element?: number;
  /**
   * How long ago it appeared, went or was refused. Absent for what came with the document, or has no time.
   */
  ageMs?: number;
  /**
   * For `Closed`: what to click first, if a click on it surely opens the place.
   */
  opener?: Array<Step>;
};

export type ClueKind =
  | 'gone'
  | 'refusedForm'
  | 'errorMessage'
  | 'message'
  | 'loginForm'
  | 'busy'
  | 'blank'
  | 'closed'
  | 'maybeClosed'
  | 'virtualList'
  | 'morePages'
  | 'missingOption'
  | 'headerInCount'
  | 'oddText';

export type Condition = {
  kind: ConditionKind;
  /**
   * Of an attribute or a state.
   */
  name: string;
  value: string;
  partial: boolean;
};

export type ConditionKind = 'key' | 'role' | 'type' | 'text' | 'containsText' | 'label' | 'attribute' | 'salient';

/**
 * The words that a person would take as saying what activating an element does.
 */
export type Consequence = {
  name: string;
  role: string;
  href?: string;
  /**
   * It is a link with a `download` attribute.
   */
  downloads: boolean;
};

/**
 * All that a call asks of its locator.
 */
export type Demand = {
  need: Need;
  /**
   * Any number of matches but none will do, unless the expectation says how many.
   */
  takesAll: boolean;
  /**
   * The locator should match nothing that is visible, or the expectation is a negative one.
   */
  wantsAbsence: boolean;
  expectation?: Expectation;
  /**
   * Those of `selectOption`.
   */
  options?: Array<OptionQuery>;
};

/**
 * Its `bounds` are still in the frame's own viewport.
 */
export type DescribedInFrame = {
  element: number;
  /**
   * The nearest of the other answers that holds it.
   */
  parent?: number;
  /**
   * The alternatives that it matches, by their place.
   */
  groups: Array<number>;
  role: string;
  label: string;
  /**
   * That of a field is its value.
   */
  text: string;
  /**
   * The test id.
   */
  key: string | null;
  type: string;
  attrs: { [key in string]: string };
  /**
   * In the page's viewport.
   */
  bounds: Rect | null;
  enabled: boolean;
  visible: boolean;
};

export type Diagnosis = {
  finding: Finding;
  /**
   * Whole sentences for a QA engineer, the likeliest cause first. None if the locator meets the need.
   */
  reasons: Array<string>;
  /**
   * With no match: the one sentence that says so, and guesses nothing.
   */
  absence?: string;
  /**
   * The one that the reasons are about.
   */
  element?: number;
  /**
   * Best first. None is for another record, such as another row of a table.
   */
  fixes: Array<Fix>;
};

/**
 * The result of `inspectElement`.
 */
export type ElementInternals = {
  /**
   * Indented, and cut short if it is long.
   */
  html: string;
  attributes: Array<Pair>;
  box: BoxModel;
  /**
   * Computed. Those that decide whether it shows and takes a click come first.
   */
  styles: Array<Pair>;
};

/**
 * One locator or page matcher, with its arguments and options.
 */
export type Expectation = {
  /**
   * Such as `toHaveText`. The runtime judges `toHaveJSProperty` and `toHaveURL` itself.
   */
  matcher: string;
  not: boolean;
  /**
   * A number for `toHaveCount`. For `toMatchAriaSnapshot`, the YAML parsed with the failsafe schema. Absent for
   * `toHaveAttribute(name)`.
   */
  expected?: JsonValue;
  /**
   * The attribute or CSS property.
   */
  property?: string;
  ignoreCase?: boolean;
  useInnerText?: boolean;
  ratio?: number;
  /**
   * `before` or `after`.
   */
  pseudo?: string;
  /**
   * As in `{ visible: false }` or `{ checked: false }`.
   */
  state?: boolean;
  indeterminate?: boolean;
};

/**
 * One thing that a document shows. It has no secret, and nothing that only the pointer's place has brought up.
 */
export type Fact = {
  kind: FactKind;
  /**
   * Such as `the "Amount" field`.
   */
  subject: string;
  state: string;
};

export type FactKind = 'field' | 'state' | 'text';

export type FailureKind = 'selector' | 'detached' | 'other';

/**
 * Its texts may have a password in them.
 */
export type Field = {
  kind: FieldKind;
  value: string;
  /**
   * The texts and values around it, its own among them.
   */
  surroundings: string;
  isSecret: boolean;
  isMultiple: boolean;
  options: Array<FieldOption>;
};

export type FieldKind = 'text' | 'picked' | 'editor' | 'checkable' | 'select' | 'file';

export type FieldOption = {
  label: string;
  value: string;
  /**
   * The label of its `<optgroup>`, or empty.
   */
  group: string;
};

export type FilePayload = { name: string; mimeType: string; base64: string };

export type Finding = 'nothing' | 'absent' | 'ambiguous' | 'unfit' | 'notReady';

export type Fit = {
  role: string;
  name: string;
  /**
   * From 0 to 1, and comparable across frames. Equal scores mean that the words cannot tell them apart.
   */
  score: number;
  /**
   * A few words of the row, card or section that it is in, to tell it from its twins.
   */
  context: string;
  element: number;
};

export type Fix = {
  locator: Array<Step>;
  /**
   * How sure it is, from 0 to 1. It compares across frames.
   */
  score: number;
  /**
   * The sentence that goes with this fix, if it is not the same for all.
   */
  reason?: string;
  /**
   * It is for the thing that the locator meant, within its scopes, filters and states. False when in doubt.
   */
  keepsTarget: boolean;
  /**
   * It asks for every name and text that the locator did, and no more loosely.
   */
  keepsWords: boolean;
  /**
   * The locator surely meant this: it differs by a misspelling, or by how it asks for the same words.
   */
  isSlip: boolean;
  /**
   * The whole call would go through on it now.
   */
  works: boolean;
  isSecretField: boolean;
};

export type FrameOwner = {
  element: number;
  /**
   * The `src` of its element in the markup is `/snapshot/KEY`. It stays the same for that element.
   */
  key: string;
};

export type FrameTreeNode = {
  /**
   * Absent for a run of text, whose role is `text`.
   */
  element?: number;
  depth: number;
  role: string;
  name: string;
  /**
   * Such as `disabled`, `checked` or `level 2`.
   */
  states: Array<string>;
  /**
   * The driver puts the frame's own nodes under it.
   */
  isFrame: boolean;
};

/**
 * One thing that was done. The session merges them into steps: it drops a click that only gave a field the focus,
 * keeps the last of a run of fills on one element, and lets a click with a higher `count` replace the one before it.
 */
export type Gesture =
  | { kind: 'hover'; target: GestureTarget }
  | {
      kind: 'click';
      target: GestureTarget;
      button: Button;
      /**
       * Of `Control`, `Alt`, `Meta` and `Shift`.
       */
      modifiers: Array<string>;
      count: number;
      /**
       * Only where the point matters, as on a canvas.
       */
      position?: Point;
      /**
       * Of a long press, in milliseconds.
       */
      delay?: number;
    }
  | {
      kind: 'fill';
      target: GestureTarget;
      value: string;
      isSecret: boolean;
      /**
       * It goes on with the secret of the last fill, after a Show button has replaced the field.
       */
      continuesSecret: boolean;
    }
  | {
      kind: 'keys';
      target: GestureTarget;
      strokes: Array<Keystroke>;
      /**
       * They go to whatever has the focus, and not to the target.
       */
      byKeyboard: boolean;
    }
  | { kind: 'press'; target?: GestureTarget; key: string }
  | { kind: 'check'; target: GestureTarget; checked: boolean }
  | {
      kind: 'select';
      target: GestureTarget;
      options: Array<Choice>;
      /**
       * The labels name these options and no others.
       */
      byLabel: boolean;
    }
  | { kind: 'upload'; target?: GestureTarget; names: Array<string> }
  | { kind: 'files'; files?: Array<FilePayload>; isFolder: boolean }
  | { kind: 'drag'; target: GestureTarget; to: GestureTarget; position?: Point; toPosition?: Point; steps?: number }
  | { kind: 'wait'; target: GestureTarget }
  | { kind: 'draw'; target: GestureTarget; points: Array<Point> }
  | { kind: 'scroll'; list?: GestureTarget; until: GestureTarget; jump?: Point; step: Point; turns: number };

/**
 * An element as it was before the page's own handlers ran.
 */
export type GestureTarget = {
  element: number;
  /**
   * The picker's first candidate in its document. It does not depend on what the gesture changes.
   */
  locator: Array<Step>;
  /**
   * Its ARIA role, or its tag if it has none.
   */
  role: string;
  /**
   * What a person would call it: its name, or else a little of its text. May be empty.
   */
  name: string;
};

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

/**
 * A part of what is typed key by key.
 */
export type Keystroke =
  | { kind: 'click'; position?: Point; count: number }
  | { kind: 'text'; text: string; isSecret: boolean }
  | { kind: 'insert'; text: string; isSecret: boolean }
  | { kind: 'key'; key: string };

/**
 * A line of the outline: a control, a heading, a run of text, or a container that gives them their meaning.
 */
export type Line = {
  /**
   * Absent for a run of text.
   */
  element?: number;
  /**
   * Counts only the containers that have a line.
   */
  depth: number;
  /**
   * Its ARIA role; `text`; or `clickable` for an element with no role that looks made to be clicked.
   */
  role: string;
  /**
   * One line, cut to about 100 characters; a run of text to about 300.
   */
  name: string;
  /**
   * Such as `disabled`, `checked`, `focused`, `invalid`, `value "demo"` or `options "S", "M" and 4 more`.
   */
  states: Array<string>;
  /**
   * Against the frame's viewport. While a modal dialog is open, what is outside it is `Behind`.
   */
  place: Place;
  /**
   * In the page's viewport, for what is in view and is used at a position.
   */
  rect?: Rect;
  /**
   * The driver puts the frame's own lines under it.
   */
  isFrame: boolean;
};

export type Match = { preview: string; locator: Array<Step> };

/**
 * What a call needs of its element. `None` is for a read, and `Action` also for a locator with no call.
 */
export type Need = 'none' | 'visible' | 'action' | 'hover' | 'edit' | 'check' | 'select';

/**
 * Roughly how many lines the limit left out. Those of a dialog are kept first, then the view, then the nearest.
 */
export type Omitted = { above: number; below: number; other: number };

/**
 * One on a single element waits for that element, unless it says otherwise. One on all the matches never waits. Points
 * and boxes are in the frame's own viewport.
 */
export type Op =
  | { name: 'count'; seek: boolean }
  | { name: 'elements' }
  | { name: 'announce'; elements: Array<number>; event: string }
  | { name: 'readAll'; what: ReadKind }
  | { name: 'rects'; limit: number }
  | { name: 'peek' }
  | { name: 'frameOwner'; wait: boolean }
  | { name: 'read'; what: ReadKind }
  | { name: 'attribute'; attribute: string }
  | { name: 'boundingBox' }
  | { name: 'is'; state: State }
  | { name: 'checkable' }
  | { name: 'waitFor'; state: WaitState }
  | { name: 'expect'; expectation: Expectation }
  | {
      name: 'ariaSnapshot';
      /**
       * Goes before each ref: nothing in the main frame, `f1` and so on in the others.
       */
      refPrefix: string;
      mode: SnapshotMode;
      depth?: number;
      boxes: boolean;
      /**
       * Gives the value of `ariaSnapshotJSON` in place of the text.
       */
      json: boolean;
    }
  | { name: 'normalize'; testIdAttribute: string }
  | ({ name: 'pointer' } & PointerOp)
  | {
      name: 'mapFromFrame';
      points: Array<Point>;
      /**
       * The first point must reach the iframe. If it does not, the reply is `Waiting` and names the cover.
       */
      hit: boolean;
      /**
       * With `hit`, any event of this gesture that arrives in this document is swallowed as a miss.
       */
      guard?: PointerGesture;
    }
  | { name: 'releaseGuard' }
  | { name: 'fill'; value: string; force: boolean }
  | { name: 'focus'; caretToStart: boolean }
  | { name: 'blur' }
  | { name: 'selectText'; force: boolean }
  | { name: 'selectOption'; options: Array<OptionQuery>; force: boolean }
  | { name: 'fileInput'; count: number; directory: boolean }
  | { name: 'setFiles'; files: Array<FilePayload> }
  | { name: 'drop'; files: Array<FilePayload>; data: { [key in string]: string }; point: Point }
  | { name: 'scrollIntoView'; visible: boolean }
  | { name: 'title' }
  | { name: 'content'; includeShadow: boolean }
  | { name: 'setContent'; html: string }
  | { name: 'metrics' }
  | ({ name: 'webStorage' } & WebStorageOp)
  | {
      name: 'prepareScreenshot';
      hideCaret: boolean;
      disableAnimations: boolean;
      style?: string;
      masks: Array<number>;
      maskColor: string;
      /**
       * Also masks the fields and texts from which a secret can be read.
       */
      coverSecrets: boolean;
    }
  | { name: 'restoreAfterScreenshot' }
  | {
      name: 'selectAt';
      /**
       * In place of a `<select>`, a field with a `<datalist>`.
       */
      suggestions: boolean;
      point?: Point;
    }
  | { name: 'selectedText' }
  | { name: 'hasSecretField' }
  | { name: 'elementAt'; point: Point }
  | { name: 'summary' }
  | { name: 'candidates'; preferences: Preferences }
  | { name: 'diagnose'; demand: Demand; preferences: Preferences }
  | { name: 'clues'; demand: Demand; preferences: Preferences }
  | { name: 'meets'; demand: Demand }
  | { name: 'capture'; last?: string }
  | { name: 'restore'; markup: string; doctype?: string; url: string; frames: { [key in string]: string } }
  | { name: 'internals' }
  | {
      name: 'vocabulary';
      testIdAttribute: string;
      limit: number;
      of: Vocabulary;
      /**
       * For `Name`, the role whose names are wanted.
       */
      role?: string;
      /**
       * Only words that contain this, ignoring case.
       */
      containing: string;
    }
  | { name: 'tree'; limit: number; words: Array<string> }
  | { name: 'changes'; preferences: Preferences; limit: number }
  | { name: 'facts' }
  | { name: 'outline'; limit: number }
  | { name: 'search'; query: string; limit: number }
  | {
      name: 'fit';
      /**
       * As typed. They may hold quotes, a kind of control (`the Save button`), a place (`Delete in the row of Ada`)
       * or a position (`the second link`). For `Select` they may be empty.
       */
      words: string;
      purpose: Purpose;
      /**
       * For `Select`, the option that is wanted.
       */
      option?: string;
      limit: number;
    }
  | { name: 'consequence'; submits: boolean }
  | { name: 'field' }
  | { name: 'textSpan'; words: string }
  | { name: 'noteListeners'; listeners: Array<[number, string]> }
  | { name: 'quiet'; quietMs: number; limitMs: number }
  | { name: 'isFlutter' }
  | { name: 'agentElements'; groups: Array<Array<Condition>>; limit: number; seek: boolean; testIdAttribute: string }
  | { name: 'agentElement'; testIdAttribute: string }
  | { name: 'wheelSpot'; sideways: boolean }
  | { name: 'framesDrawn' }
  | { name: 'frameTimes'; windowMs: number };

export type OptionQuery = {
  valueOrLabel?: string;
  value?: string;
  label?: string;
  index?: number;
  /**
   * The id of a handle when it comes in, and of an element when it goes to the engine.
   */
  element?: number;
};

export type Outline = {
  /**
   * In document order.
   */
  lines: Array<Line>;
  omitted: Omitted;
};

export type Pair = { name: string; value: string };

/**
 * Ordered by how much it matters.
 */
export type Place = 'dialog' | 'view' | 'below' | 'above' | 'behind';

export type Point = { x: number; y: number };

/**
 * The events that a guard watches: those of a click, a tap, or a move alone.
 */
export type PointerGesture = 'mouse' | 'tap' | 'hover';

export type PointerOp = {
  gesture: PointerGesture;
  /**
   * Whether the element must be enabled, besides visible and stable.
   */
  enabled: boolean;
  /**
   * From the top left of the padding box.
   */
  position?: Point;
  /**
   * Skips the state checks and the hit test, and sets no guard.
   */
  force: boolean;
  scroll: boolean;
  /**
   * The guard swallows the gesture even when it hits.
   */
  trial: boolean;
  /**
   * Whether to set a guard. Without one, the hit test alone decides.
   */
  guard: boolean;
  /**
   * How often the driver has started again, as for a cover in a parent frame. It varies the scroll alignment.
   */
  retries: number;
  /**
   * The document is in an iframe, where input is routed by the last frame drawn, so a scroll must be drawn first.
   */
  framed: boolean;
  /**
   * How long ago the driver last sent the page input or ran code in it.
   */
  unprovokedMs: number;
  clicks: number;
  /**
   * How long the button stays down.
   */
  holdMs: number;
  /**
   * It is either half of a drag.
   */
  drags: boolean;
};

export type Preferences = {
  /**
   * Best first.
   */
  order: Array<Strategy>;
  testIdAttribute: string;
};

/**
 * What is to be done to the element that a step's words name.
 */
export type Purpose = 'click' | 'type' | 'check' | 'select' | 'hover' | 'any';

export type ReadKind = 'textContent' | 'innerText' | 'innerHTML' | 'inputValue';

export type Rect = { x: number; y: number; width: number; height: number };

export type Reply =
  | { status: 'done'; value: JsonValue; element?: Resolved }
  | {
      status: 'waiting';
      key: string;
      /**
       * A call-log line such as `element is not enabled`. Absent while nothing matches.
       */
      reason?: string;
      /**
       * As in `Resolved`.
       */
      resolution?: string;
      stage: Stage;
      received?: JsonValue;
    }
  | {
      status: 'ambiguous';
      count: number;
      /**
       * The first ten, each with a locator that matches it alone.
       */
      matches: Array<Match>;
    }
  | { status: 'failed'; kind: FailureKind; message: string; element?: Resolved; stage?: Stage };

/**
 * What a document tells the driver of its own accord.
 */
export type Report =
  | { type: 'arrived' }
  | { type: 'began' }
  | { type: 'gesture'; gesture: Gesture; synthetic: boolean; replaces?: boolean }
  | { type: 'facts'; facts: Array<Fact> }
  | { type: 'secret'; burst: number; label: string; value: string }
  | { type: 'shown'; boxes?: Array<Rect> }
  | { type: 'changed' }
  | { type: 'copied' };

export type Request = {
  /**
   * Set as it is sent.
   */
  id: number;
  /**
   * Where the steps start; the document by default. With no steps it is the target itself.
   */
  root?: number;
  steps: Array<Step>;
  /**
   * Whether several matches are an error for an operation on one element. If not, it takes the first.
   */
  strict: boolean;
  op: Op;
  /**
   * The `key` of the last `Waiting` reply. While the outcome would be the same, the engine keeps trying, for up to
   * `wait_ms`. Any other outcome is returned at once, so the call log stays live.
   */
  seen?: string;
  waitMs: number;
  /**
   * An iframe above this document is not visible, so nothing in it is.
   */
  hiddenFrame: boolean;
};

export type Resolved = {
  id: number;
  /**
   * A call-log line such as `locator resolved to <button>Save</button>`. A handle has none.
   */
  resolution?: string;
};

export type RoleQuery = {
  role: string;
  name?: TextMatch;
  description?: TextMatch;
  checked?: boolean;
  disabled?: boolean;
  selected?: boolean;
  expanded?: boolean;
  includeHidden?: boolean;
  level?: number;
  pressed?: boolean;
};

export type SelectList = { element: number; rect: Rect; name: string; options: Array<SelectOption> };

export type SelectOption = {
  label: string;
  /**
   * Shown beside a suggestion.
   */
  note?: string;
  group: string | null;
  selected: boolean;
  disabled: boolean;
  /**
   * It is disabled too, and is in the list only so that a place there is an option's index.
   */
  hidden: boolean;
};

export type Size = { width: number; height: number };

export type SnapshotMode = 'default' | 'ai';

/**
 * How far an action has come.
 */
export type Stage = 'frame' | 'checks' | 'scroll' | 'input';

export type State = 'visible' | 'hidden' | 'enabled' | 'disabled' | 'editable' | 'checked';

/**
 * One link of a locator.
 *
 * - `selector` is anything that `locator(string)` takes, `>>` included.
 * - `chain` is `a.locator(b)`. `within` applies to all the steps before it, as in `a.within(b)`.
 * - `ref` is `getByRef`. The driver picks the frame from a prefix such as `f1`.
 * - `enterFrame` goes into the iframe matched so far, and `anyFrame` is `frameLocator()` with no selector. The driver
 *   resolves both, so the page engine never sees one.
 */
export type Step =
  | { kind: 'selector'; selector: string }
  | ({ kind: 'role' } & RoleQuery)
  | { kind: 'text'; match: TextMatch }
  | { kind: 'label'; match: TextMatch }
  | { kind: 'placeholder'; match: TextMatch }
  | { kind: 'altText'; match: TextMatch }
  | { kind: 'title'; match: TextMatch }
  | { kind: 'testId'; attribute: string; match: TextMatch }
  | { kind: 'hasText'; match: TextMatch }
  | { kind: 'hasNotText'; match: TextMatch }
  | { kind: 'has'; locator: Array<Step> }
  | { kind: 'hasNot'; locator: Array<Step> }
  | { kind: 'and'; locator: Array<Step> }
  | { kind: 'or'; locator: Array<Step> }
  | { kind: 'chain'; locator: Array<Step> }
  | { kind: 'within'; locator: Array<Step> }
  | { kind: 'nth'; index: number }
  | { kind: 'visible'; visible: boolean }
  | { kind: 'ref'; ref: string }
  | { kind: 'enterFrame' }
  | { kind: 'anyFrame' };

export type StorageAction = 'items' | 'get' | 'set' | 'remove' | 'clear';

export type StorageArea = 'local' | 'session';

/**
 * A way to name an element. The picker ranks its candidates by an order of these.
 */
export type Strategy = 'role' | 'label' | 'placeholder' | 'text' | 'testId';

export type Summary = {
  element: number;
  /**
   * Its ARIA role, or its tag if it has none.
   */
  role: string;
  name: string;
  /**
   * In the frame's own viewport.
   */
  rect?: Rect;
};

export type TextMatch = { text: string; exact: boolean } | { regex: string; flags: string };

/**
 * How to select some words of an element.
 */
export type TextSpan = { by: 'keys'; skip: number; length: number } | { by: 'pointer'; from: Point; to: Point };

export type Vocabulary = 'role' | 'name' | 'label' | 'placeholder' | 'text' | 'altText' | 'title' | 'testId';

export type WaitState = 'attached' | 'detached' | 'visible' | 'hidden' | 'enabled' | 'disabled' | 'editable' | 'stable';

export type WebStorageOp = { area: StorageArea; action: StorageAction; key?: string; value?: string };

/**
 * Where a turn of the wheel scrolls something.
 */
export type WheelSpot = {
  point: Point;
  /**
   * How much of what scrolls is in view, in pixels along that axis.
   */
  room: number;
};

export type Word = { word: string; count: number };
