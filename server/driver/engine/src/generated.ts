// Generated from Rust by scripts/generate. Do not edit.

export type Button = 'left' | 'right' | 'middle';

export type Change = {
  locator: Array<Step>;
  words: string;
  /**
   * On the first candidate.
   */
  code: string;
  matcher: string;
  not: boolean;
  arguments: Array<string>;
};

export type Choice = { value: string; label: string };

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

export type Consequence = { name: string; role: string; href?: string };

export type DescribedInFrame = {
  element: number;
  parent?: number;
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

export type Diagnosis = { reasons: Array<string>; fixes: Array<Fix> };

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
   * A number for `toHaveCount`. For `toMatchAriaSnapshot`, the YAML parsed with the failsafe schema.
   */
  expected?: JsonValue;
  /**
   * The attribute or CSS property.
   */
  property?: string;
  ignoreCase?: boolean;
  useInnerText?: boolean;
  ratio?: number;
  pseudo?: string;
  /**
   * As in `{ visible: false }` or `{ checked: false }`.
   */
  state?: boolean;
  indeterminate?: boolean;
};

export type FailureKind = 'selector' | 'detached' | 'other';

export type FilePayload = { name: string; mimeType: string; base64: string };

export type Fit = { role: string; name: string; score: number; context: string; element: number };

export type Fix = {
  locator: Array<Step>;
  score: number;
  reason?: string;
  /**
   * It is for the scope and the record that the locator meant.
   */
  keepsTarget: boolean;
  /**
   * It asks for the same texts as the locator.
   */
  keepsWords: boolean;
  isSecretField: boolean;
};

export type FrameTreeNode = {
  element?: number;
  depth: number;
  role: string;
  name: string;
  states: Array<string>;
  isFrame: boolean;
};

export type Gesture =
  | { kind: 'hover'; target: GestureTarget }
  | {
      kind: 'click';
      target: GestureTarget;
      button: Button;
      modifiers: Array<string>;
      count: number;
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
  | { kind: 'press'; target?: GestureTarget; key: string }
  | { kind: 'check'; target: GestureTarget; checked: boolean }
  | { kind: 'select'; target: GestureTarget; options: Array<Choice>; byLabel: boolean }
  | { kind: 'upload'; target?: GestureTarget; names: Array<string> }
  | { kind: 'files'; files: Array<FilePayload> }
  | { kind: 'drag'; target: GestureTarget; to: GestureTarget; position?: Point; toPosition?: Point; steps?: number };

export type GestureTarget = { element: number; locator: Array<Step>; role: string; name: string };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type Line = {
  element?: number;
  depth: number;
  role: string;
  name: string;
  states: Array<string>;
  place: Place;
  isFrame: boolean;
};

export type Match = { preview: string; locator: Array<Step> };

/**
 * What a call needs of its element. `None` is for a read.
 */
export type Need = 'none' | 'visible' | 'action' | 'hover' | 'edit' | 'check' | 'select';

export type Omitted = { above: number; below: number; other: number };

export type Op =
  | { name: 'count'; seek: boolean }
  | { name: 'elements' }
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
      json: boolean;
    }
  | { name: 'normalize'; testIdAttribute: string }
  | ({ name: 'pointer' } & PointerOp)
  | { name: 'mapFromFrame'; points: Array<Point>; hit: boolean; guard?: PointerGesture }
  | { name: 'releaseGuard' }
  | { name: 'fill'; value: string; force: boolean }
  | { name: 'focus'; caretToStart: boolean }
  | { name: 'blur' }
  | { name: 'selectText'; force: boolean }
  | { name: 'selectOption'; options: Array<OptionQuery>; force: boolean }
  | { name: 'fileInput'; count: number; directory: boolean }
  | { name: 'setFiles'; files: Array<FilePayload> }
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
      coverSecrets: boolean;
    }
  | { name: 'restoreAfterScreenshot' }
  | { name: 'selectAt'; point?: Point }
  | { name: 'selectedText' }
  | { name: 'hasSecretField' }
  | { name: 'elementAt'; point: Point }
  | { name: 'summary' }
  | { name: 'candidates'; preferences: Preferences }
  | { name: 'diagnose'; need: Need; preferences: Preferences }
  | { name: 'vocabulary'; testIdAttribute: string; limit: number; of: Vocabulary; role?: string; containing: string }
  | { name: 'tree'; limit: number }
  | { name: 'changes'; preferences: Preferences; limit: number }
  | { name: 'outline'; limit: number }
  | { name: 'search'; query: string; limit: number }
  | { name: 'fit'; words: string; purpose: Purpose; option?: string; limit: number }
  | { name: 'consequence'; submits: boolean }
  | { name: 'quiet'; quietMs: number; limitMs: number }
  | { name: 'isFlutter' }
  | { name: 'agentElements'; groups: Array<Array<Condition>>; limit: number; seek: boolean; testIdAttribute: string }
  | { name: 'agentElement'; testIdAttribute: string }
  | { name: 'wheelPoint'; sideways: boolean }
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

export type Outline = { lines: Array<Line>; omitted: Omitted };

/**
 * Ordered by how much it matters.
 */
export type Place = 'dialog' | 'view' | 'below' | 'above' | 'behind';

export type Point = { x: number; y: number };

export type PointerGesture = 'mouse' | 'tap' | 'hover';

export type PointerOp = {
  gesture: PointerGesture;
  enabled: boolean;
  position?: Point;
  force: boolean;
  scroll: boolean;
  trial: boolean;
  guard: boolean;
  retries: number;
  framed: boolean;
  unprovokedMs: number;
  clicks: number;
  holdMs: number;
  drags: boolean;
};

export type Preferences = { order: Array<Strategy>; testIdAttribute: string };

export type Purpose = 'click' | 'type' | 'check' | 'select' | 'hover' | 'any';

export type ReadKind = 'textContent' | 'innerText' | 'innerHTML' | 'inputValue';

export type Rect = { x: number; y: number; width: number; height: number };

export type Reply =
  | { status: 'done'; value: JsonValue; element?: Resolved }
  | { status: 'waiting'; key: string; reason?: string; element?: Resolved; received?: JsonValue }
  | { status: 'ambiguous'; count: number; matches: Array<Match> }
  | { status: 'failed'; kind: FailureKind; message: string };

export type Report =
  | { type: 'arrived' }
  | { type: 'began' }
  | { type: 'gesture'; gesture: Gesture; synthetic: boolean }
  | { type: 'secret'; burst: number; label: string; value: string }
  | { type: 'shown'; boxes?: Array<Rect> };

export type Request = {
  /**
   * Set as it is sent.
   */
  id: number;
  root?: number;
  steps: Array<Step>;
  strict: boolean;
  op: Op;
  seen?: string;
  waitMs: number;
  hiddenFrame: boolean;
};

export type Resolved = { id: number; preview: string };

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

export type SelectOption = { label: string; group: string | null; selected: boolean; disabled: boolean };

export type SnapshotMode = 'default' | 'ai';

export type State = 'visible' | 'hidden' | 'enabled' | 'disabled' | 'editable' | 'checked';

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

export type Summary = { element: number; role: string; name: string; rect?: Rect };

export type TextMatch = { text: string; exact: boolean } | { regex: string; flags: string };

export type Vocabulary = 'role' | 'name' | 'label' | 'placeholder' | 'text' | 'altText' | 'title' | 'testId';

export type WaitState = 'attached' | 'detached' | 'visible' | 'hidden' | 'enabled' | 'disabled' | 'editable' | 'stable';

export type WebStorageOp = { area: StorageArea; action: StorageAction; key?: string; value?: string };

export type Word = { word: string; count: number };
