// Flutter's names for kinds of element, which stand for ARIA roles on any page.
import { roleOf } from '../aria/role';
import { isFlutterList, isFlutterPage, isFlutterRow } from '../flutter';
import { attribute, isTag, tagOf } from '../selectors/dom';
import { ariaRoleOf, declared, hasOwnText, isControl, roleFor, takesText } from './traits';

type Test = (element: Element) => boolean;

const hasRole =
  (...roles: string[]): Test =>
  element =>
    roles.includes(roleOf(element) ?? '');

/** Not every name that ends so: an app's own `PrimaryButton` that is off the screen must not stand for any button. */
const BUTTONS = [
  'Button ElevatedButton TextButton OutlinedButton FilledButton IconButton FloatingActionButton CupertinoButton',
  'MaterialButton RaisedButton FlatButton BackButton CloseButton PopupMenuButton',
].join(' ');
const DROPDOWNS = 'Dropdown DropdownButton DropdownMenu';

/** An element's own type is the first name of the first row that it fits. */
const WIDGETS: [names: string, test: Test][] = [
  ['TextField TextFormField CupertinoTextField Input', takesText],
  ['Checkbox CheckboxListTile', hasRole('checkbox')],
  ['Switch SwitchListTile CupertinoSwitch', hasRole('switch')],
  ['Radio RadioListTile RadioButton', hasRole('radio')],
  [DROPDOWNS, hasRole('combobox')],
  ['ListTile ListItem', element => roleOf(element) === 'listitem' || isFlutterRow(element)],
  [BUTTONS, hasRole('button')],
  ['ListView', element => roleOf(element) === 'list' || isFlutterList(element)],
  ['GridView', element => roleOf(element) === 'grid' || isFlutterList(element)],
  ['Dialog AlertDialog', hasRole('dialog', 'alertdialog')],
  ['Image Icon', hasRole('img')],
  ['TabBar', hasRole('tablist')],
];
const isPlainText: Test = element => hasOwnText(element) && !isControl(element);
/** Flutter's is only a button that expands, and so that stays its own type. */
const isDropdown: Test = element =>
  hasRole('combobox')(element) ||
  (isFlutterPage() && hasRole('button')(element) && attribute(element, 'aria-expanded') !== null);

const BY_NAME = new Map<string, Test>([
  ...WIDGETS.flatMap(([names, test]) => names.split(' ').map(name => [name.toLowerCase(), test] as const)),
  ...DROPDOWNS.split(' ').map(name => [name.toLowerCase(), isDropdown] as const),
  ['text', isPlainText],
  ['label', isPlainText],
]);

/** `field` is the one in which the app may name the kind itself. */
export function kindTest(field: 'role' | 'type', wanted: string): Test {
  const name = wanted.toLowerCase();
  const widget = BY_NAME.get(name);
  const isNative: Test = element => tagOf(element) === name || (isTag(element, 'input') && element.type === name);
  const usual =
    widget ??
    (element => roleOf(element) === name || roleFor(element) === name || (field === 'type' && isNative(element)));
  return element => declared(element, field)?.toLowerCase() === name || usual(element);
}

export function typeOf(element: Element): string {
  const role = ariaRoleOf(element);
  const widget = WIDGETS.find(([, test]) => test(element))?.[0].split(' ')[0];
  const usual = widget ?? (role ? role.charAt(0).toUpperCase() + role.slice(1) : undefined);
  return declared(element, 'type') ?? usual ?? (hasOwnText(element) ? 'Text' : tagOf(element));
}
