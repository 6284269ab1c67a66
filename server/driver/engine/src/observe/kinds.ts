// The everyday words for kinds of thing, and which kinds suit a purpose.
import { isContentEditable, isTextField } from '../elements/native';
import type { Purpose } from '../generated';
import { matches, wordSet } from '../selectors/dom';
import { CHECKABLE, FIELDS, textBeside } from './captions';
import type { Item } from './scene';
import { MATCH, type Token } from './words';

const TYPED = 'textbox searchbox spinbutton';
const PRESSED = 'button link clickable menuitem tab';

/** The words, the roles that they mean, and the roles that look much the same. */
const TABLE: [string, string, string?][] = [
  ['radio button,radio', 'radio menuitemradio', 'checkbox option'],
  ['check box,tick box,checkbox,tickbox', 'checkbox menuitemcheckbox', 'switch radio'],
  ['text box,text field,text area,input field,input box,textbox,textarea', TYPED, 'combobox'],
  [
    'drop down,drop-down,combo box,select box,list box,dropdown,combobox,listbox,select,picker',
    'combobox listbox',
    'button',
  ],
  ['menu item,item,entry', 'menuitem menuitemcheckbox menuitemradio option treeitem listitem', `${PRESSED} text`],
  ['field,input,bar', `${TYPED} combobox`, 'listbox slider'],
  ['box', `${TYPED} combobox checkbox`, 'listbox'],
  ['list', 'combobox listbox', 'button'],
  ['menu', 'combobox button menuitem', 'link clickable'],
  ['button', 'button', `${PRESSED} radio switch`],
  ['link', 'link', `${PRESSED} text`],
  ['tab', 'tab', PRESSED],
  ['option', 'option radio menuitem menuitemradio', `${PRESSED} checkbox`],
  ['switch,toggle', 'switch', 'checkbox button'],
  ['slider', 'slider'],
  ['icon', 'button link clickable', 'img'],
  ['image,picture,logo', 'img', 'link clickable'],
  ['heading,title', 'heading'],
  ['text,label,word,cell', 'text heading', PRESSED],
  ['message,alert', 'alert status', 'text'],
  ['canvas', 'canvas', 'svg'],
  ['drawing,chart,map', 'canvas svg', 'img'],
  ['column,area,zone,section', 'group region', 'clickable heading'],
  ['row', 'row', 'listitem'],
  ['card', 'article listitem', 'clickable link'],
  ['dialog', 'dialog alertdialog'],
];

export interface Kind {
  roles: ReadonlySet<string>;
  akin: ReadonlySet<string>;
}

const KINDS = new Map<string, Kind>(
  TABLE.flatMap(([words, roles, akin = '']) =>
    words.split(',').map(word => [word, { roles: wordSet(roles), akin: wordSet(akin) }] as const),
  ),
);

const NAMING = wordSet('named called labelled labeled titled saying');

/** Each way to take a kind off the words: "Save button", "the link named Help". */
export function kindReadings(tokens: Token[]): { kind: Kind; name: Token[] }[] {
  const kindOf = (part: Token[]) => KINDS.get(part.map(token => token.keyword).join(' '));
  return [1, 2].flatMap(length => {
    const [last, first] = [kindOf(tokens.slice(-length)), kindOf(tokens.slice(0, length))];
    const rest = tokens.slice(NAMING.has(tokens[length]?.keyword ?? '') ? length + 1 : length);
    return [
      ...(last ? [{ kind: last, name: tokens.slice(0, -length) }] : []),
      ...(first && rest.length ? [{ kind: first, name: rest }] : []),
    ];
  });
}

export const takesText = ({ element, role }: Item) =>
  FIELDS.has(role) && (isTextField(element) || isContentEditable(element));

const UNSUITED = 0.3;

/** `isNamed`: the words say what kind of thing it is, which settles what a click is for. */
export function suitability(item: Item, purpose: Purpose, isNamed: boolean): number {
  const { kind, role, element } = item;
  if (purpose === 'type') return takesText(item) ? 1 : UNSUITED;
  if (purpose === 'check') return CHECKABLE.has(role) ? 1 : UNSUITED;
  if (purpose === 'select') {
    return role === 'combobox' || role === 'listbox' ? 1 : matches(element, '[aria-haspopup]') ? 0.8 : UNSUITED;
  }
  if (isNamed) return 1;
  if (kind === 'container' || kind === 'frame') return purpose === 'click' ? UNSUITED : 0.7;
  if (purpose !== 'click') return kind === 'control' ? 1 : 0.9;
  // A click on a cell is not meant for the checkbox in the next one.
  if (item.parent?.role === 'row' && textBeside(item)) return MATCH.hint;
  // A plain text with the very words is as likely as a control that has them among others.
  return kind !== 'control' ? MATCH.part : FIELDS.has(role) ? 0.85 : 1;
}
