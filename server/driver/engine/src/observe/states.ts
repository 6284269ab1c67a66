// The states and the value of an item, in words.
import { checkedState, isAriaDisabled, readonlyState, STATE_READERS } from '../aria/states';
import { styleOf } from '../aria/visibility';
import { focusedElement, isTextField, native } from '../elements/native';
import { isPasswordField } from '../inspect/secrets';
import { isTag, matches, parentElement, tagOf } from '../selectors/dom';
import { normalizeWhiteSpace } from '../selectors/text-match';
import { captionOf, controlOfItem, cut, FIELDS, hintsOf, iconOf, said } from './captions';
import { canScroll, type Item, textsIn } from './scene';
import { isDraggable, takesDrops } from './targets';

/** How many options, and how many characters of a value: in a page's outline, and in that of one element. */
const BRIEF = { options: 6, value: 80 };
const DETAILED = { options: 100, value: 2000 };
type Detail = typeof BRIEF;

const quote = (text: string, length = 80) => JSON.stringify(cut(normalizeWhiteSpace(text), length));
const valued = (state: string, text: string, length?: number) => text && `${state} ${quote(text, length)}`;

function listed(texts: string[], count: number): string {
  const more = texts.length - count;
  const shown = texts.slice(0, count).map(text => quote(text, 30));
  return shown.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function valueStates(item: Item, control: Element, detail: Detail): (string | false)[] {
  if (isTag(control, 'select')) {
    const labels = (options: Iterable<HTMLOptionElement>) =>
      listed(
        [...options].map(option => option.label),
        detail.options,
      );
    const chosen = labels(control.selectedOptions);
    return [chosen && `value ${chosen}`, control.length > 0 && `options ${labels(control.options)}`];
  }
  if (isTag(control, 'input') && control.type === 'file') {
    return ['file upload', valued('value', [...(control.files ?? [])].map(file => file.name).join(', '))];
  }
  if (item.kind !== 'image' && (item.kind !== 'control' || !FIELDS.has(item.role))) return [];
  if (!isTextField(control)) {
    const gauge = matches(control, 'progress[value], meter') ? said(control, 'value') : said(control, 'aria-valuenow');
    return [valued('value', said(control, 'aria-valuetext') || gauge || textsIn(item).join(' '), detail.value)];
  }
  const { type, value } = control;
  const placeholder = said(control, 'placeholder');
  const isSecret = isPasswordField(control);
  return [
    isSecret ? 'password' : /date|time|month|week|color/.test(type) && `type ${type}`,
    isSecret ? value && 'filled' : valued('value', value, detail.value),
    !value && placeholder !== captionOf(item) && valued('placeholder', placeholder),
  ];
}

function scrollState(element: Element): string {
  const top = native(element, 'scrollTop');
  const rest = native(element, 'scrollHeight') - native(element, 'clientHeight') - top;
  return `scrolls ${[top > 1 && 'up', rest > 1 && 'down'].filter(Boolean).join(' and ') || 'sideways'}`;
}

/** What tells a shape, or a control with no name, from the others. */
function looksOf({ role, element }: Item, control: Element): string[] {
  const { fill, backgroundColor } = styleOf(element);
  if (role === 'shape') return [tagOf(element), valued('color', said(element, 'fill') || fill)];
  const hint = said(control, 'href') || (hintsOf(control)[0] ?? cut(said(control, 'class'), 40));
  const icon = valued('icon', iconOf(control));
  const isColored = role === 'clickable' && !icon && backgroundColor !== 'rgba(0, 0, 0, 0)';
  return [icon || valued('hint', hint), isColored ? valued('color', backgroundColor) : ''];
}

/** Whether it is used at a position, which an agent must then know. */
export const needsBox = ({ kind, role, element }: Item) =>
  kind !== 'text' && (/^(shape|svg|canvas|slider)$/.test(role) || isDraggable(element) || takesDrops(element));

export function statesOfItem(item: Item, isDetailed = false): string[] {
  const { kind } = item;
  if (kind === 'text' || kind === 'heading') return [];
  const control = controlOfItem(item);
  const checked = checkedState(control);
  const expanded = STATE_READERS.expanded((tagOf(control) === 'summary' && parentElement(control)) || control);
  const isControl = kind === 'control';
  const isNameless = isControl && !captionOf(item);
  return [
    ...valueStates(item, control, isDetailed ? DETAILED : BRIEF),
    checked === 'mixed' ? checked : checked && 'checked',
    STATE_READERS.selected(control) && 'selected',
    STATE_READERS.pressed(control) && 'pressed',
    isControl && expanded !== undefined && (expanded ? 'expanded' : 'collapsed'),
    matches(control, '[aria-current]:not([aria-current=false])') && 'current',
    isControl && isAriaDisabled(control) && 'disabled',
    isControl && readonlyState(control) && 'readonly',
    isControl && STATE_READERS.required(control) && 'required',
    isControl && (STATE_READERS.invalid(control) || matches(control, ':user-invalid')) && 'invalid',
    isControl && control === focusedElement() && 'focused',
    item.clickable && 'clickable',
    isDraggable(item.element) && 'draggable',
    takesDrops(item.element) && 'takes drops',
    (item.scrolls || (isTag(control, 'textarea') && canScroll(control))) && scrollState(control),
    ...(isNameless || item.role === 'shape' ? looksOf(item, control) : []),
  ].filter(state => typeof state === 'string' && state) as string[];
}
