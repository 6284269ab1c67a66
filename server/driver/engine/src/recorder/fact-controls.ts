// The facts about fields, editors, dialogs, canvases, and whatever is checked or selected.
import { labelsOf } from '../aria/labels';
import { DIALOGS, isContentEditable, isField } from '../elements/native';
import type { Fact } from '../generated';
import { meaningfulRole } from '../inspect/candidates';
import { looksGenerated } from '../inspect/durable';
import { isPasswordField, maskedName } from '../inspect/secrets';
import { normalizeWhiteSpace } from '../selectors';
import { attribute, boxOf, closest, isTag, matches, parentElement, rootOf, select } from '../selectors/dom';
import { selectDeep } from '../selectors/tree';
import { editorContent, isBlank } from './fact-content';
import { called, EDITORS, firstText, isInPassing, isRendered, ROWS, type FactScope } from './fact-subjects';

type Reading = Omit<Fact, 'subject'> & { noun: string };

const MAX_OF_A_KIND = 100;
const MAX_TRIED = 500;
const MAX_CANVASES = 3;
/** In pixels. A narrower field only takes the keys for an editor, and holds the text around the caret. */
const MIN_FIELD_WIDTH = 3;
const MIN_CANVAS_SIZE = 50;

const TOGGLES = 'input[type=checkbox], input[type=radio], [aria-checked]';
const FIELDS = `input:not([type=hidden], [type=button], [type=submit], [type=reset], [type=image], ${TOGGLES}), textarea, select, ${EDITORS}, [role=slider]`;
const SELECTED_CLASS = /(^|[\s_-])(?<!(not|un|non|has)[_-])selected(\s|$)/i;

/** Only the states that are on, so that rows which differ from run to run make no difference. */
const STATES: [selector: string, state: string][] = [
  ['input:checked, [aria-checked=true]', 'checked'],
  [DIALOGS, 'open'],
  ['[aria-pressed=true]', 'pressed'],
  ['[aria-sort=ascending]', 'sorted in ascending order'],
  ['[aria-sort=descending]', 'sorted in descending order'],
  // Whether a popup is open depends on the focus and the pointer.
  [
    'details[open] > summary, [aria-expanded=true]:not([aria-haspopup], [role=combobox], [role=menuitem], input)',
    'expanded',
  ],
  ['[aria-selected=true], [class*=selected i]', 'selected'],
];
const WITH_STATE = STATES.map(([selector]) => selector).join();

const ORDINALS = ['', 'second ', 'third ', 'fourth ', 'fifth ', 'sixth ', 'seventh ', 'eighth ', 'ninth ', 'tenth '];

/** An empty masked field shows its pattern, such as `(___) ___` or `dd/mm/yyyy`, under the pointer or with the focus. */
const isMaskPattern = (value: string) =>
  value.length < 40 && /\P{L}/u.test(value) && !/[\p{L}\p{N}]/u.test(value.replace(/(\p{L})\1+/gu, ''));

function readField(element: Element): Reading | undefined {
  const holding = (state: string, noun = 'field'): Reading => ({ kind: 'field', noun, state });
  if (isTag(element, 'select')) {
    const labels = [...element.selectedOptions].map(option => option.label);
    return holding(labels.join(', '), 'list');
  }
  if (!isField(element)) {
    if (!isContentEditable(element)) return holding(attribute(element, 'aria-valuenow') ?? '', 'slider');
    const parent = parentElement(element);
    return parent && isContentEditable(parent) ? undefined : holding(editorContent(element), 'editor');
  }
  if (isPasswordField(element)) return { kind: 'state', noun: 'field', state: element.value ? 'filled in' : 'empty' };
  if (boxOf(element).width < MIN_FIELD_WIDTH) return undefined;
  return holding(isMaskPattern(element.value) ? '' : normalizeWhiteSpace(element.value));
}

/** In the list of a combobox, the selection may follow the pointer. */
function isInPopup(element: Element): boolean {
  const list = closest(element, '[role=listbox], [role=menu]');
  if (!list?.id) return !!list && matches(list, '[role=menu]');
  const id = CSS.escape(list.id);
  return select(rootOf(list), `[aria-controls~=${id}], [aria-owns~=${id}]`).length > 0;
}

function isSelected(element: Element): boolean {
  const isMarked = matches(element, '[aria-selected=true]') || SELECTED_CLASS.test(attribute(element, 'class') ?? '');
  return isMarked && !isInPopup(element);
}

function readState(element: Element): Reading | undefined {
  const state = STATES.find(([selector]) => matches(element, selector))?.[1];
  if (!state || (state === 'selected' && !isSelected(element))) return undefined;
  const noun = meaningfulRole(element) ?? (element instanceof SVGElement ? 'shape' : 'item');
  return { kind: 'state', noun, state };
}

function readCanvas(canvas: Element): Reading | undefined {
  const { width, height } = boxOf(canvas);
  if (!isTag(canvas, 'canvas') || Math.min(width, height) < MIN_CANVAS_SIZE) return undefined;
  const blank = isBlank(canvas);
  return blank === undefined ? undefined : { kind: 'state', noun: 'canvas', state: blank ? 'blank' : 'drawn on' };
}

function nameOf(element: Element): string {
  // A row's own name is all its cells run together, with their times and ids.
  const name = matches(element, ROWS) ? '' : maskedName(element, !isRendered(element));
  if (name) return name;
  const holdsInput = isField(element) || isContentEditable(element);
  const identifiers = [attribute(element, 'name'), attribute(element, 'id')];
  return (!holdsInput && firstText(element)) || (identifiers.find(it => it && !looksGenerated(it)) ?? '');
}

function subjectOf(element: Element, noun: string, scope: FactScope): string {
  const name = nameOf(element);
  const row = closest(element, ROWS);
  const key = row ? firstText(row) : '';
  const subject = called(noun, name, scope);
  return key && !name.includes(key) ? `${subject} of ${called('row', key, scope)}` : subject;
}

/** A checkbox that is styled through its label may itself be hidden. */
function isShown(element: Element, scope: FactScope): boolean {
  const isSeen = isRendered(element) || (matches(element, TOGGLES) && labelsOf(element).some(isRendered));
  return isSeen && !isInPassing(element, scope);
}

/** `Qty`, then `the second "Qty" field`. The count is in words, since Verify lets numbers vary. */
function numbered(subject: string, counts: Map<string, number>): string {
  const earlier = counts.get(subject) ?? 0;
  counts.set(subject, earlier + 1);
  return subject.replace('the ', `the ${ORDINALS[earlier] ?? `#${earlier + 1} `}`);
}

function factsAbout(
  selector: string,
  read: (element: Element) => Reading | undefined,
  limit: number,
  scope: FactScope,
): Fact[] {
  const found: Fact[] = [];
  const counts = new Map<string, number>();
  for (const element of selectDeep(document, selector).slice(0, MAX_TRIED)) {
    const reading = isShown(element, scope) && read(element);
    if (!reading) continue;
    const subject = numbered(subjectOf(element, reading.noun, scope), counts);
    if (found.push({ kind: reading.kind, subject, state: reading.state }) === limit) break;
  }
  return found;
}

const OFF = 'off';
/** Outside rows, twins have only their order to tell them apart, so those that are off are counted too. */
const LOOSE_TOGGLES = `:is(${TOGGLES}):not(:is(${ROWS}) *)`;

function readToggle(element: Element): Reading {
  return readState(element) ?? { kind: 'state', noun: meaningfulRole(element) ?? 'item', state: OFF };
}

export function controlFacts(scope: FactScope): Fact[] {
  return [
    ...factsAbout(FIELDS, readField, MAX_OF_A_KIND, scope),
    ...factsAbout(LOOSE_TOGGLES, readToggle, MAX_OF_A_KIND, scope).filter(fact => fact.state !== OFF),
    ...factsAbout(`:is(${WITH_STATE}):not(${LOOSE_TOGGLES})`, readState, MAX_OF_A_KIND, scope),
    ...factsAbout('canvas:not([aria-hidden=true], [aria-hidden=true] *)', readCanvas, MAX_CANVASES, scope),
  ];
}
