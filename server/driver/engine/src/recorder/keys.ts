// Tells the keys that mean something from those that only type or move a caret.
import { isDisabled, isVisible } from '../aria';
import { native } from '../elements/native';
import type { Gesture, Keystroke } from '../generated';
import { isPasswordField } from '../inspect/secrets';
import { hasAttribute, isTag, matches, referencedBy, shadowOf } from '../selectors/dom';
import { fieldOf, isEditor } from './editables';
import { afterHandlers, modifiersOf, originOf } from './events';
import type { Fields } from './fields';
import type { Reporter, Start } from './reporter';
import type { Scrolls } from './scrolls';
import { isHittable } from './targets';
import { isNativeToggle, type Toggles } from './toggles';
import type { Typing } from './typing';

const COMMANDS = /^(Enter|Escape|Tab|ContextMenu|F([1-9]|1[0-2]))$/;
const MOVES = /^(Arrow(Up|Down|Left|Right)|Home|End|Page(Up|Down))$/;
const ERASERS = /^(Backspace|Delete|Insert)$/;
/** With Control or Meta: select all, the clipboard, undo and redo. */
const EDITING_LETTERS = /^(Key)?[acvxyz]$/i;
const COPY = /^(Control|Meta)\+(c|KeyC|Insert)$/i;
const PASTE = /^((Control|Meta)\+(Shift\+)?(v|KeyV)|Shift\+Insert)$/i;
const TAB = /^(Shift\+)?Tab$/;
const US_CODES =
  /^(Key[A-Z]|Digit\d|Backquote|Minus|Equal|Bracket(Left|Right)|Backslash|Semicolon|Quote|Comma|Period|Slash)$/;
const SUGGESTS = '[role=combobox], [role=combobox] *, [aria-autocomplete], [aria-haspopup], [aria-activedescendant]';

const isCharacter = (event: KeyboardEvent) => [...event.key].length === 1;

/** AltGr, and Option on a Mac, type characters. */
function isShortcut(event: KeyboardEvent): boolean {
  if (event.getModifierState('AltGraph')) return false;
  return event.ctrlKey || event.metaKey || (event.altKey && /^\w+$/.test(event.key));
}

/** Playwright knows only the keys of a US keyboard. */
function nameOf({ key, code }: KeyboardEvent): string | undefined {
  if (key === ' ') return 'Space';
  if (/^[!-~]$/.test(key) || [COMMANDS, MOVES, ERASERS].some(names => names.test(key))) return key;
  return [...key].length === 1 && US_CODES.test(code) ? code : undefined;
}

function strokeOf(event: KeyboardEvent, key: string): Keystroke {
  if (!isCharacter(event) || isShortcut(event)) return { kind: 'key', key };
  return { kind: 'text', text: event.key, isSecret: false };
}

/** An element that has the focus though it cannot take it holds a closed shadow root, and so perhaps a password field. */
function hidesItsFocus(element: Element): boolean {
  const isFocusable = native(element as HTMLElement, 'tabIndex') >= 0 || hasAttribute(element, 'tabindex');
  return !isFocusable && !shadowOf(element) && !matches(element, 'html, body, dialog');
}

function pageScrolls(): boolean {
  const page = document.scrollingElement;
  return !!page && page.scrollHeight > page.clientHeight;
}

export class Keys {
  constructor(
    private readonly reporter: Reporter,
    private readonly toggles: Toggles,
    private readonly fields: Fields,
    private readonly typing: Typing,
    private readonly scrolls: Scrolls,
  ) {}

  down(event: KeyboardEvent): void {
    // The browser's autofill sends a plain event of this type.
    if (!(event instanceof KeyboardEvent) || event.isComposing) return;
    const name = nameOf(event);
    if (!name) return;
    this.reporter.begin();
    if (!event.repeat) this.toggles.forget();
    const key = [...modifiersOf(event), name].join('+');
    const origin = originOf(event);
    const field = fieldOf(origin);
    this.typing.keyDown();
    if (PASTE.test(key)) this.paste(event, origin, key);
    else if (field) this.inField(event, field, name, key);
    else if (matches(origin, 'html, body')) this.onPage(event, name, key);
    else this.onElement(event, origin, name, key);
  }

  private press(event: KeyboardEvent, start: Start, key: string): void {
    const press: Gesture = { kind: 'press', target: start.target, key };
    if (TAB.test(key)) this.reporter.reportTab(event, start, press);
    else this.reporter.report(start, press);
  }

  /** A replay has another clipboard, so the text is the gesture. Only a page that cancels the key has a use for it. */
  private paste(event: KeyboardEvent, origin: Element, key: string): void {
    if (fieldOf(origin)) return;
    const start = matches(origin, 'html, body') ? undefined : this.reporter.start(origin);
    if (!start) this.reporter.startUnaimed();
    const report = () => this.reporter.report(start, { kind: 'press', target: start?.target, key });
    afterHandlers(event, () => event.defaultPrevented && report());
  }

  private inField(event: KeyboardEvent, field: Element, name: string, key: string): void {
    if (COPY.test(key)) return;
    if (/^(Enter|Tab)$/.test(key) && isEditor(field)) this.awaitSuggestion(field);
    const isNewLine = name === 'Enter' && !isTag(field, 'input') && !isShortcut(event);
    if (COMMANDS.test(name) && !isNewLine) return this.press(event, this.reporter.start(field), key);
    const stroke = strokeOf(event, key);
    if (isPasswordField(field) || isEditor(field)) return this.typing.stroke(event, field, stroke);

    const isEditing = MOVES.test(name) || ERASERS.test(name) || (!event.altKey && EDITING_LETTERS.test(name));
    const walksAList = /^Arrow(Up|Down)$/.test(name) && matches(field, SUGGESTS);
    if (walksAList || (isShortcut(event) && !isEditing)) return this.press(event, this.reporter.start(field), key);
    if (isShortcut(event)) return this.typing.stroke(event, field, stroke);
    // What has been typed may have changed the page, and a press replays after it.
    const start = isNewLine ? this.reporter.start(field) : this.typing.runIn(field).start;
    this.typing.stroke(event, field, stroke, () => this.press(event, start, key));
  }

  /** A replay types with no pause, so its key would come before the suggestion that it is meant to take. */
  private awaitSuggestion(editor: Element): void {
    const [suggestion] = referencedBy(editor, 'aria-activedescendant');
    if (!suggestion || !isVisible(suggestion) || this.reporter.last.gesture?.kind !== 'keys') return;
    const start = this.reporter.start(suggestion);
    this.reporter.report(start, { kind: 'wait', target: start.target });
  }

  private onPage(event: KeyboardEvent, name: string, key: string): void {
    this.reporter.startUnaimed();
    const report = () => this.reporter.report(undefined, { kind: 'press', key });
    const isMove = (MOVES.test(name) || name === 'Space') && !isShortcut(event);
    const mayOnlyScroll = isMove && pageScrolls();
    if (mayOnlyScroll) this.scrolls.begin(originOf(event));
    if (mayOnlyScroll || TAB.test(key)) afterHandlers(event, () => event.defaultPrevented && report());
    else report();
  }

  private onElement(event: KeyboardEvent, element: Element, name: string, key: string): void {
    if (hidesItsFocus(element) && (isCharacter(event) || ERASERS.test(name))) return;
    const select = element.closest('select');
    const leaves = /^(Tab|Escape)$/.test(name) || (isShortcut(event) && isCharacter(event) && name !== 'a');
    if (select && !leaves) return this.fields.openPicker(select);

    const start = this.reporter.start(element);
    const press: Gesture = { kind: 'press', target: start.target, key };
    const mayToggle = isNativeToggle(element) && !isDisabled(element) && isHittable(element);
    if (mayToggle && key === 'Space' && !(element.type === 'radio' && element.checked)) {
      this.toggles.expect(start, press);
    } else if (mayToggle && element.type === 'radio' && key.startsWith('Arrow')) {
      this.toggles.expectNeighbour(press);
    } else return this.press(event, start, key);
    // A key that the page cancels makes no click.
    afterHandlers(event, () => event.defaultPrevented && this.reporter.report(start, press));
  }
}
