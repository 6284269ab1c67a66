// The ARIA role of an element: the one that its author gave it, or the one that HTML implies.
import { perElement, perQuery } from '../selectors/cache';
import {
  attribute,
  childElements,
  closestAcrossShadows,
  hasAttribute,
  hasAttributes,
  isTag,
  matches,
  nextElement,
  parentOrHost,
  previousElement,
  referencedBy,
  tagOf,
  textContent,
  wordSet,
} from '../selectors/dom';
import { selectorList, type SelectorList } from '../selectors/tree';
import { isNativelyDisabled } from './native-state';

export const ROLES = wordSet(
  'alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox ' +
    'complementary contentinfo definition deletion dialog directory document emphasis feed figure form generic grid ' +
    'gridcell group heading img insertion link list listbox listitem log main mark marquee math meter menu menubar ' +
    'menuitem menuitemcheckbox menuitemradio navigation none note option paragraph presentation progressbar radio ' +
    'radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong ' +
    'subscript superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid ' +
    'treeitem',
);

/** The tags that may have each role without asking for it. */
const TAGS_BY_ROLE: Record<string, string> = {
  article: 'article',
  banner: 'header',
  blockquote: 'blockquote',
  button: 'button,input',
  caption: 'caption',
  cell: 'td',
  checkbox: 'input',
  code: 'code',
  columnheader: 'th',
  combobox: 'select,input',
  complementary: 'aside',
  contentinfo: 'footer',
  definition: 'dd',
  deletion: 'del',
  dialog: 'dialog',
  document: 'html',
  emphasis: 'em',
  figure: 'figure',
  form: 'form',
  gridcell: 'td',
  group: 'details,fieldset,optgroup',
  heading: 'h1,h2,h3,h4,h5,h6',
  img: 'img,svg',
  insertion: 'ins',
  link: 'a,area',
  list: 'ul,ol,menu',
  listbox: 'select,datalist',
  listitem: 'li',
  main: 'main',
  mark: 'mark',
  math: 'math',
  meter: 'meter',
  navigation: 'nav',
  none: 'li,dd,dt,tbody,thead,tfoot,tr,td,th',
  option: 'option',
  paragraph: 'p',
  presentation: 'img,li,dd,dt,tbody,thead,tfoot,tr,td,th',
  progressbar: 'progress',
  radio: 'input',
  region: 'section',
  row: 'tr',
  rowgroup: 'tbody,thead,tfoot',
  rowheader: 'th',
  search: 'search',
  searchbox: 'input',
  separator: 'hr',
  slider: 'input',
  spinbutton: 'input',
  status: 'output',
  strong: 'strong',
  subscript: 'sub',
  superscript: 'sup',
  table: 'table',
  term: 'dfn,dt',
  textbox: 'textarea,input',
  time: 'time',
};

export const isPresentational = (role: string | null) => role === 'none' || role === 'presentation';

/** The role of each tag that `implicitRole` has no rule for. */
const ROLE_BY_TAG = new Map(
  Object.entries(TAGS_BY_ROLE).flatMap(([role, tags]) =>
    isPresentational(role) ? [] : tags.split(',').map(tag => [tag, role] as const),
  ),
);

const ROLE_BY_INPUT_TYPE: Record<string, string | null> = {
  button: 'button',
  checkbox: 'checkbox',
  file: 'button',
  hidden: null,
  image: 'button',
  number: 'spinbutton',
  radio: 'radio',
  range: 'slider',
  reset: 'button',
  search: 'searchbox',
  submit: 'button',
};

/** The parents from which a tag inherits `role=presentation`. */
const OWNERS = new Map([
  ['li', wordSet('ul ol')],
  ...['dd', 'dt'].map(tag => [tag, wordSet('dl div')] as const),
  ...['td', 'th'].map(tag => [tag, wordSet('tr')] as const),
  ['tr', wordSet('table thead tbody tfoot')],
  ...['thead', 'tbody', 'tfoot'].map(tag => [tag, wordSet('table')] as const),
]);

const PROHIBIT_LABEL =
  'caption code deletion emphasis generic insertion paragraph presentation strong subscript superscript';
const ROLES_PROHIBITING_LABEL = wordSet(PROHIBIT_LABEL);

export const UNNAMEABLE_ROLES = wordSet(`${PROHIBIT_LABEL} definition mark term time`);

const GLOBAL_ATTRIBUTES =
  'atomic busy controls current describedby details dropeffect flowto grabbed hidden keyshortcuts live owns relevant'
    .split(' ')
    .map(name => `[aria-${name}]`)
    .join();

const SECTIONS =
  ':is(article,aside,main,nav,section):not([role]),' +
  '[role=article],[role=complementary],[role=main],[role=navigation],[role=region]';

const candidatesByRole = new Map<string, SelectorList>();

/** Selectors for every element that could have the role, if it is one. */
export function candidatesFor(role: string): SelectorList | undefined {
  let candidates = candidatesByRole.get(role);
  if (!candidates && ROLES.has(role)) {
    candidates = selectorList(TAGS_BY_ROLE[role]?.split(',') ?? [], `[role*=${role} i]`);
    candidatesByRole.set(role, candidates);
  }
  return candidates;
}

function explicitRole(element: Element): string | null {
  const words = attribute(element, 'role')?.toLowerCase().split(/\s+/);
  return words?.find(word => ROLES.has(word)) ?? null;
}

const hasAuthorName = (element: Element) => matches(element, '[aria-label],[aria-labelledby]');

function isFocusable(element: Element): boolean {
  const natively = matches(element, 'button,details,select,textarea,a[href],area[href],input:not([hidden])');
  return (natively || hasTabIndex(element)) && !isNativelyDisabled(element);
}

function hasTabIndex(element: Element): boolean {
  return !Number.isNaN(Number(attribute(element, 'tabindex') ?? NaN));
}

function hasGlobalAttribute(element: Element, role: string | null): boolean {
  if (matches(element, GLOBAL_ATTRIBUTES)) return true;
  if (role !== 'generic' && hasAttribute(element, 'aria-roledescription')) return true;
  return hasAuthorName(element) && !ROLES_PROHIBITING_LABEL.has(role ?? '');
}

/** An element that can be focused or carries ARIA attributes keeps its role in spite of `role=presentation`. */
function insistsOnRole(element: Element, role: string | null): boolean {
  return hasGlobalAttribute(element, role) || isFocusable(element);
}

function inputRole(input: HTMLInputElement): string | null {
  const { type } = input;
  const [list] = /^(text|search|email|tel|url)$/.test(type) ? referencedBy(input, 'list') : [];
  if (list && tagOf(list) === 'datalist') return 'combobox';
  const role = ROLE_BY_INPUT_TYPE[type];
  return role === undefined ? 'textbox' : role;
}

function headerCellRole(cell: Element): string | null {
  const scope = attribute(cell, 'scope');
  if (scope === 'col' || scope === 'colgroup') return 'columnheader';
  if (scope === 'row' || scope === 'rowgroup') return 'rowheader';
  const neighbours = [previousElement(cell), nextElement(cell)].filter(neighbour => neighbour !== null);
  if (!neighbours.length) {
    const row = parentOrHost(cell);
    const table = row && tagOf(row) === 'tr' ? closestAcrossShadows(row, 'table') : null;
    return table && isTag(table, 'table') && table.rows.length <= 1 ? null : 'columnheader';
  }
  const holdsData = (other: Element) =>
    tagOf(other) === 'td' && (!!textContent(other)?.trim() || childElements(other).length > 0);
  return neighbours.some(holdsData) ? 'rowheader' : 'columnheader';
}

function implicitRole(element: Element): string | null {
  const tag = tagOf(element);
  switch (tag) {
    case 'a':
    case 'area':
      return hasAttribute(element, 'href') ? 'link' : null;
    case 'header':
    case 'footer':
      if (closestAcrossShadows(element, SECTIONS)) return null;
      break;
    case 'form':
    case 'section':
      if (!hasAuthorName(element)) return null;
      break;
    case 'img': {
      const decorative = attribute(element, 'alt') === '' && !attribute(element, 'title');
      return decorative && !hasGlobalAttribute(element, null) && !hasTabIndex(element) ? 'presentation' : 'img';
    }
    case 'input':
      return isTag(element, 'input') ? inputRole(element) : null;
    case 'select':
      return hasAttribute(element, 'multiple') || (element as HTMLSelectElement).size > 1 ? 'listbox' : 'combobox';
    case 'td':
      return isInGrid(parentOrHost(element)) ? 'gridcell' : 'cell';
    case 'th':
      return headerCellRole(element);
  }
  return ROLE_BY_TAG.get(tag) ?? null;
}

const isInGrid = perQuery((row: Element | null) => {
  const table = row && closestAcrossShadows(row, 'table');
  const role = table && explicitRole(table);
  return role === 'grid' || role === 'treegrid';
});

function inheritedPresentation(element: Element): string | null {
  const owners = OWNERS.get(tagOf(element));
  const parent = owners && parentOrHost(element);
  return parent && owners.has(tagOf(parent)) ? presentationPassedOn(parent) : null;
}

const presentationPassedOn = perElement((owner: Element): string | null => {
  const role = explicitRole(owner);
  return isPresentational(role) && !insistsOnRole(owner, role) ? role : inheritedPresentation(owner);
});

export const roleOf = perElement((element: Element): string | null => {
  const explicit = hasAttributes(element) ? explicitRole(element) : null;
  if (explicit && !isPresentational(explicit)) return explicit;
  const native = implicitRole(element);
  const implicit = native && (inheritedPresentation(element) ?? native);
  return explicit && !insistsOnRole(element, implicit) ? explicit : implicit;
});
