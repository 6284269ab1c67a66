// Follows the events of typing into a run of edits, and notices when the page makes the edits itself.
import { focusedElement } from '../elements/native';
import { captionsOf, takesText, watched } from '../elements/passwords';
import { isFlutterPage } from '../flutter';
import type { Keystroke } from '../generated';
import { isPasswordField } from '../inspect/secrets';
import { matches } from '../selectors/dom';
import { send } from './binding';
import { keepSecret } from './changes';
import { EditRun } from './edit-run';
import { editContextOf, fieldOf, isEditor, surfaceOf, valueOf } from './editables';
import { afterHandlers, originOf } from './events';
import { onReaction } from './reactions';
import type { Reported, Reporter } from './reporter';

const SUGGESTS_AS_TYPED = '[aria-autocomplete=list], [aria-autocomplete=both]';
/** What the browser's own menu does, as keys. */
const MENU_KEYS: Record<string, string> = {
  historyUndo: 'ControlOrMeta+z',
  historyRedo: 'ControlOrMeta+Shift+z',
};

/** `keyboard.type` sends a character that is on no key as the live view does, with no key events. */
function strokeOf(text: string): Keystroke {
  return { kind: /^[^\0-~]$/u.test(text) ? 'text' : 'insert', text, isSecret: false };
}

export class Typing {
  private run?: EditRun;
  /** The run is over once anything else has been reported after this. */
  private follows?: Reported;
  /** A key is on record, and its edit has not come yet. */
  private isKeyPending = false;
  /** The strokes account for the edit that the browser is about to make. */
  private isExplained = false;
  private isComposing = false;
  /** Fields that have been seen to work from keys. */
  private readonly keyed = new WeakSet<Element>();
  /** The watcher's burst for the last `fill`, if that was of a secret. */
  private lastBurst?: number;
  /** For secrets that the watcher cannot hear. Its own bursts are lower. */
  private ownBurst = 2e9 + Math.floor(Math.random() * 1e9);

  constructor(
    private readonly reporter: Reporter,
    private readonly stopping: AbortSignal,
  ) {}

  private get current(): EditRun | undefined {
    return this.follows === this.reporter.last ? this.run : undefined;
  }

  /** To be called ahead of the page's handlers, unless `isLate`. */
  runIn(field: Element, isLate = false): EditRun {
    const { current, reporter } = this;
    if (current?.field === field) return current;
    const { start, gesture } = reporter.last;
    const isPlainClick = gesture?.kind === 'click' && gesture.button === 'left' && !gesture.modifiers.length;
    const surface = isEditor(field) ? surfaceOf(field) : field;
    // The click on a combobox stays a step, since it opens the list, unless typing does that too.
    const opensList = start?.target.role === 'combobox' && (start.wasLocked || !matches(field, SUGGESTS_AS_TYPED));
    if (start && isPlainClick && start.element === surface && !opensList) {
      const position = gesture.position ?? start.caret;
      this.run = new EditRun(start, field, { kind: 'click', count: gesture.count, position });
    } else this.run = new EditRun(isLate ? reporter.startLate(field) : reporter.start(field), field);
    this.run.needsKeys = this.keyed.has(field) || !!this.run.start.wasLocked;
    this.follows = reporter.last;
    this.ownBurst++;
    return this.run;
  }

  /** An element with an `EditContext` gets no `input`. */
  focus(element: Element): void {
    const context = editContextOf(element);
    for (const type of ['textupdate', 'compositionstart', 'compositionend']) {
      context?.addEventListener(type, this.onEditContext, { signal: this.stopping });
    }
  }

  pointerDown(): void {
    this.isKeyPending = false;
    if (this.run) this.run.isSelectionUnexplained = true;
  }

  /** For every key that has a name, in a field or not: the page may move the focus before its character is typed. */
  keyDown(): void {
    this.isKeyPending = true;
    if (this.current?.isReported) this.noticeOwnEdit(this.current);
  }

  /** `onCommand` is called if the page takes the key for something else than an edit. */
  stroke(event: KeyboardEvent, field: Element, stroke: Keystroke, onCommand?: () => void): void {
    const run = this.runIn(field);
    const before = valueOf(field);
    run.expected = before;
    run.add(stroke);
    if (run.isInEditor || (run.isByKeys && run.isReported)) this.report(run);
    if (run.isInEditor) return;
    afterHandlers(event, () => {
      const after = valueOf(field);
      // A chat box that is emptied has been sent.
      const isEdit = after !== before && (!!after || /^(Backspace|Delete)$/.test(event.key));
      if (event.defaultPrevented && !isEdit && !run.isByKeys) onCommand?.();
    });
    this.watch(event, run);
  }

  keyPress(event: KeyboardEvent): void {
    if (this.current) this.watch(event, this.current);
  }

  keyUp(event: KeyboardEvent): void {
    this.isKeyPending = false;
    const run = this.current;
    if (!run || run.isInEditor) return;
    this.watch(event, run);
    // A filter that runs on `keyup` would not hear a `fill`.
    if (run.isReported && !run.needsKeys) onReaction(event, run.field, () => this.turnToKeys(run));
  }

  paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData('text/plain');
    if (text) this.edit(event, { kind: 'insert', text: text.replaceAll('\r\n', '\n'), isSecret: false });
  }

  cut(event: ClipboardEvent): void {
    this.edit(event, this.isKeyPending ? undefined : { kind: 'key', key: 'ControlOrMeta+x' });
  }

  beforeInput(event: InputEvent): void {
    const { inputType, data } = event;
    // It is followed by `textupdate`, which also comes without it.
    if (editContextOf(originOf(event))) return;
    const isOnRecord = this.isKeyPending || this.isComposing || /^(insertFromPaste|deleteByCut)$/.test(inputType);
    const key = MENU_KEYS[inputType];
    let stroke: Keystroke | undefined;
    if (!isOnRecord && key) stroke = { kind: 'key', key };
    if (!isOnRecord && inputType === 'insertText' && data) stroke = strokeOf(data);
    this.isKeyPending = false;
    this.isExplained = isOnRecord || !!stroke;
    this.edit(event, stroke);
  }

  compositionStart(): void {
    this.isComposing = true;
  }

  compositionEnd(event: CompositionEvent): void {
    this.isComposing = false;
    this.insert(event.data);
  }

  input(event: Event, field: Element): void {
    // A script's `execCommand` fires it too, and whatever called that is the gesture.
    if (isEditor(field)) return;
    const run = this.runIn(field, true);
    run.hasGaps ||= !this.isExplained && !this.isKeyPending;
    this.isExplained = false;
    run.expected = valueOf(field);
    this.report(run);
    this.followFocus(event, run);
  }

  private readonly onEditContext = (event: Event): void => {
    if (!event.isTrusted) return;
    if (event.type === 'compositionstart') this.compositionStart();
    else if (event.type === 'compositionend') this.compositionEnd(event as CompositionEvent);
    else if (this.isKeyPending) this.isKeyPending = false;
    else if (!this.isComposing) this.insert((event as Event & { text: string }).text);
  };

  /** For text that is in the field already. */
  private insert(text: string): void {
    const focused = focusedElement();
    const field = focused && fieldOf(focused);
    if (!field || !text) return;
    const run = this.runIn(field, true);
    run.add(strokeOf(text));
    if (run.isByKeys) this.report(run);
  }

  private edit(event: Event, stroke?: Keystroke): void {
    const field = fieldOf(originOf(event));
    if (!field) return;
    const run = this.runIn(field);
    if (stroke) run.add(stroke);
    if (!run.isInEditor) {
      if (run.isReported) this.noticeOwnEdit(run);
      run.expected = valueOf(field);
      this.watch(event, run);
    } else if (stroke) this.report(run);
  }

  private watch(event: Event, run: EditRun): void {
    afterHandlers(event, () => this.noticeOwnEdit(run));
    this.followFocus(event, run);
  }

  private noticeOwnEdit(run: EditRun): void {
    if (run.isInEditor || valueOf(run.field) === run.expected) return;
    run.expected = valueOf(run.field);
    this.turnToKeys(run);
  }

  /** A replay does not pause between keys, so it can follow only a focus that moves within the handlers. */
  private followFocus(event: Event, run: EditRun): void {
    const { field } = run;
    if (run.isInEditor || focusedElement() !== field) return;
    afterHandlers(event, () => {
      const next = focusedElement();
      if (next === field || !takesText(next) || valueOf(field).length > 1 || !run.isReported) return;
      if (run !== this.current || run.hasGaps || isFlutterPage() || [field, next].some(isPasswordField)) return;
      run.goOnIn(next);
      this.report(run);
    });
  }

  private turnToKeys(run: EditRun): void {
    if (run !== this.current) return;
    run.needsKeys = true;
    this.keyed.add(run.field);
    this.report(run);
  }

  private report(run: EditRun): void {
    const { start, field, isByKeys } = run;
    const value = valueOf(field);
    const isSecret = isPasswordField(field);
    if (isSecret) this.declare(field, value);
    const burst = isByKeys ? undefined : watched.bursts.get(field);
    const continuesSecret = burst !== undefined && burst === this.lastBurst;
    this.lastBurst = burst;

    const replaces = run.isReported || !!run.click;
    if (isByKeys) this.reporter.report(start, isSecret ? run.secretKeys() : run.keys(), { replaces });
    else {
      const { target } = start;
      this.reporter.report(start, { kind: 'fill', target, value, isSecret, continuesSecret }, { replaces });
    }
    run.isReported = true;
    this.follows = this.reporter.last;
  }

  /** The watcher goes by `input`, which does not come when the page makes the edit. */
  private declare(field: Element, value: string): void {
    keepSecret(field, value);
    if (!takesText(field) || !value || watched.reported.has(value)) return;
    watched.reported.add(value);
    const label = captionsOf(field)[0] ?? (field.name || field.id);
    send({ type: 'secret', burst: watched.bursts.get(field) ?? this.ownBurst, label, value });
  }
}
