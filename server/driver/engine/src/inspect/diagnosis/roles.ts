// Which roles people take for one another.
import { editDistance } from './similarity';

/** Roles that look alike on the screen. */
const FAMILIES = [
  'button link',
  'button link menuitem tab option treeitem',
  'textbox searchbox combobox spinbutton',
  'checkbox switch radio menuitemcheckbox menuitemradio',
  'combobox listbox button menu',
  'button checkbox switch radio',
  'slider spinbutton progressbar meter',
  'dialog alertdialog',
  'alert status alertdialog log tooltip',
  'table grid treegrid',
  'cell gridcell columnheader rowheader',
  'row listitem article option treeitem menuitem',
  'list listbox menu menubar tablist tree navigation',
  'region group form radiogroup tabpanel article dialog search complementary navigation',
  'img figure',
].map(family => family.split(' '));

/** Tags and everyday words that get written as roles. */
const MISNOMERS: Record<string, string> = {
  textbox: 'input textarea textfield text field password email',
  combobox: 'select dropdown',
  link: 'a anchor',
  button: 'submit btn',
  heading: 'h1 h2 h3 h4 h5 h6 title header',
  img: 'image icon',
  dialog: 'modal popup',
  listitem: 'li item',
  list: 'ul ol',
  row: 'tr',
  cell: 'td',
  columnheader: 'th',
  navigation: 'nav',
  checkbox: 'input',
  radio: 'input radiobutton',
  searchbox: 'input search',
  spinbutton: 'input number',
  switch: 'toggle',
  banner: 'header',
  contentinfo: 'footer',
};

/** From 0 to 1: how likely it is that someone who wrote one role meant an element with the other. */
export function roleAffinity(written: string, actual: string): number {
  if (written === actual) return 1;
  if (MISNOMERS[actual]?.split(' ').includes(written)) return 0.95;
  const families = FAMILIES.filter(family => family.includes(written) && family.includes(actual));
  if (families.length) return 0.92 - 0.01 * Math.min(...families.map(family => family.length));
  return editDistance(written, actual, actual.length > 6 ? 2 : 1) < Infinity ? 0.93 : 0.68;
}

/** Whether the written role is only another word for the actual one, as `input` or `dialog` for `alertdialog`. */
export const isMisnomer = (written: string, actual: string) =>
  roleAffinity(written, actual) > 0.92 || actual.endsWith(written);

/** The least affinity of two roles that have anything in common. */
export const AKIN = 0.8;

/** Whether its elements are mostly there only for a while, after something has opened or happened. */
export const isPassingRole = (role: string) => /^(menu|option|listbox|dialog|alert|status|tooltip)/.test(role);
