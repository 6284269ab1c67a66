// ARIA states, and the roles that have each. A state is `undefined` on an element that cannot have it.
import { perElement } from '../selectors/cache';
import { attribute, hasAttribute, isTag, parentOrHost, tagOf, wordSet } from '../selectors/dom';
import { isNativelyDisabled } from './native-state';
import { roleOf, ROLES } from './role';

export type Tristate = boolean | 'mixed';

const FIELD_ROLES =
  'checkbox columnheader combobox gridcell listbox radiogroup rowheader searchbox spinbutton switch textbox';

export const ROLES_WITH = {
  checked: wordSet('checkbox menuitemcheckbox menuitemradio option radio switch treeitem'),
  disabled: wordSet(
    `${FIELD_ROLES} application button grid group link menu menubar menuitem menuitemcheckbox menuitemradio option ` +
      'radio row scrollbar separator slider tab tablist toolbar tree treegrid treeitem',
  ),
  expanded: wordSet(
    'application button checkbox columnheader combobox gridcell link listbox menuitem menuitemcheckbox menuitemradio ' +
      'row rowheader switch tab treeitem',
  ),
  invalid: wordSet(`${FIELD_ROLES} application slider tree`),
  level: wordSet('heading listitem row treeitem'),
  pressed: wordSet('button'),
  readonly: wordSet(`${FIELD_ROLES} grid slider treegrid`),
  required: wordSet(`${FIELD_ROLES} tree treegrid`),
  selected: wordSet('columnheader gridcell option row rowheader tab treeitem'),
};

const FIELD_TAGS = wordSet('input textarea select');

const supports = (element: Element, state: keyof typeof ROLES_WITH) => ROLES_WITH[state].has(roleOf(element) ?? '');

function tristate(value: string | null): Tristate {
  const word = value?.toLowerCase();
  return word === 'mixed' ? word : word === 'true';
}

export function checkedState(element: Element): Tristate | undefined {
  if (isTag(element, 'input') && (element.type === 'checkbox' || element.type === 'radio')) {
    return element.indeterminate ? 'mixed' : element.checked;
  }
  return supports(element, 'checked') ? tristate(attribute(element, 'aria-checked')) : undefined;
}

export function readonlyState(element: Element): boolean | undefined {
  if (FIELD_TAGS.has(tagOf(element))) return hasAttribute(element, 'readonly');
  if (supports(element, 'readonly')) return attribute(element, 'aria-readonly')?.toLowerCase() === 'true';
  return (element as Partial<HTMLElement>).isContentEditable === true ? false : undefined;
}

/** The nearest `aria-disabled` decides. */
const inheritsDisabled = perElement((element: Element): boolean => {
  const value = attribute(element, 'aria-disabled')?.toLowerCase();
  if (value === 'true' || value === 'false') return value === 'true';
  const parent = parentOrHost(element);
  return !!parent && inheritsDisabled(parent);
});

export function isAriaDisabled(element: Element): boolean {
  return isNativelyDisabled(element) || (supports(element, 'disabled') && inheritsDisabled(element));
}

/** How to read each state of an element whose role has it. In the order in which snapshots print them. */
export const STATE_READERS = {
  checked: checkedState,
  disabled: isAriaDisabled,
  expanded(element: Element): boolean | undefined {
    if (isTag(element, 'details')) return element.open;
    const value = attribute(element, 'aria-expanded');
    return value === null ? undefined : value.toLowerCase() === 'true';
  },
  invalid(element: Element): boolean | string {
    const value = attribute(element, 'aria-invalid');
    if (!value?.trim() || value.toLowerCase() === 'false') return false;
    return value === 'grammar' || value === 'spelling' ? value : true;
  },
  level(element: Element): number {
    const level = Number(/^h([1-6])$/.exec(tagOf(element))?.[1] ?? attribute(element, 'aria-level'));
    return Number.isInteger(level) && level > 0 ? level : 0;
  },
  pressed: (element: Element) => tristate(attribute(element, 'aria-pressed')),
  required: (element: Element) =>
    (FIELD_TAGS.has(tagOf(element)) && hasAttribute(element, 'required')) ||
    attribute(element, 'aria-required')?.toLowerCase() === 'true',
  selected: (element: Element) =>
    isTag(element, 'option') ? element.selected : attribute(element, 'aria-selected')?.toLowerCase() === 'true',
};

export type StateName = keyof typeof STATE_READERS;
export type States = Partial<Record<StateName, boolean | string | number>>;

export const STATE_NAMES = Object.keys(STATE_READERS) as StateName[];

const STATES_BY_ROLE = new Map([...ROLES].map(role => [role, STATE_NAMES.filter(name => ROLES_WITH[name].has(role))]));

export function statesOf(element: Element, role: string): States {
  const states: States = {};
  for (const name of STATES_BY_ROLE.get(role) ?? []) states[name] = STATE_READERS[name](element);
  return states;
}
