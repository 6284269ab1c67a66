// The edits of one field that become one step: a `fill` where that does the same, and otherwise the keystrokes.
import { isTextField } from '../elements/native';
import { takesText } from '../elements/passwords';
import { isFlutterPage } from '../flutter';
import type { Gesture, Keystroke } from '../generated';
import { isTag } from '../selectors/dom';
import { isEditor, valueOf } from './editables';
import type { Start } from './reporter';

const keyStroke = (key: string): Keystroke => ({ kind: 'key', key });
const SELECT_ALL = keyStroke('ControlOrMeta+a');

/** The keys that select what is selected now. A field that leaves its unit out on focus does so for Select all too. */
function selectionOf(field: Element, isByTab: boolean): Keystroke[] {
  if (!isTextField(field)) return [];
  const [from, to] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
  if (from === to) return [];
  if (isByTab || to - from === field.value.length) return [SELECT_ALL];
  if (!isTag(field, 'input')) return [];
  const times = (count: number, key: string) => Array.from({ length: count }, () => keyStroke(key));
  return [keyStroke('Home'), ...times(from, 'ArrowRight'), ...times(to - from, 'Shift+ArrowRight')];
}

export class EditRun {
  readonly isInEditor: boolean;
  /** Where the keys go now. The boxes of a code pass the focus on. */
  field: Element;
  /** What the field would hold if only the browser had edited it. */
  expected: string;
  /** The page has worked from the keys. */
  needsKeys = false;
  /** An edit came by other means than the strokes, as from the browser's autofill. */
  hasGaps = false;
  /** What is selected may be the work of a Tab or a drag that is no step. */
  isSelectionUnexplained: boolean;
  isReported = false;
  private readonly strokes: Keystroke[] = [];
  private readonly wasEmpty: boolean;
  /** The click, if it does more than give the focus. */
  private readonly placing?: Keystroke;
  private hasLeftItsField = false;

  /** `click` is the one that led to the edits, whose step they take over. */
  constructor(
    readonly start: Start,
    field: Element,
    readonly click?: Keystroke,
  ) {
    this.field = field;
    this.isInEditor = isEditor(field);
    this.expected = valueOf(field);
    this.wasEmpty = !this.expected;
    this.isSelectionUnexplained = !click;
    // A mask's own signs leave the caret no choice.
    if (this.isInEditor || start.wasLocked || /[\p{L}\p{N}]/u.test(this.expected)) this.placing = click;
  }

  get isByKeys(): boolean {
    return this.isInEditor || (this.needsKeys && !this.hasGaps && takesText(this.field) && !isFlutterPage());
  }

  add(stroke: Keystroke): void {
    const isByTab = !!this.start.afterTab && !this.click && !this.strokes.length;
    if (this.isSelectionUnexplained && !this.isInEditor) this.strokes.push(...selectionOf(this.field, isByTab));
    this.isSelectionUnexplained = false;
    const last = this.strokes.at(-1);
    if (stroke.kind === 'text' && last?.kind === 'text') last.text += stroke.text;
    else this.strokes.push(stroke);
  }

  goOnIn(field: Element): void {
    this.field = field;
    this.expected = valueOf(field);
    this.hasLeftItsField = true;
    this.needsKeys = true;
  }

  keys(): Gesture {
    // A second call on the first box would take the focus back there.
    const wanders = this.hasLeftItsField && this.strokes.length > 1;
    const click = this.placing ?? (wanders ? { kind: 'click', count: 1 } : undefined);
    // With no click, aiming at the field makes a replay wait for it. But only the keyboard can insert text.
    const inserts = this.strokes.some(stroke => stroke.kind === 'insert');
    const byKeyboard = wanders || (this.isInEditor && (!!click || inserts));
    const strokes = click ? [click, ...this.strokes] : this.strokes;
    return { kind: 'keys', target: this.start.target, strokes, byKeyboard };
  }

  /** A variable holds the whole of a secret, so it is typed in one go, however it was come by. */
  secretKeys(): Gesture {
    const text = valueOf(this.field);
    const strokes = this.placing ? [this.placing] : [];
    if (!this.wasEmpty) strokes.push(SELECT_ALL, keyStroke('Backspace'));
    if (text) strokes.push({ kind: 'text', text, isSecret: true });
    return { kind: 'keys', target: this.start.target, strokes, byKeyboard: false };
  }
}
