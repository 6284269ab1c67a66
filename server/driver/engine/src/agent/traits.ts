// What an agent is told of an element, and can select it by.
import { boundsOf, plainRect } from '../actionability/geometry';
import { roleOf } from '../aria/role';
import { statesOf } from '../aria/states';
import { native, isContentEditable, isFrameOwner, isTextField } from '../elements/native';
import { register } from '../elements/registry';
import { hasState } from '../elements/states';
import { flutterLabelOf, identityOf, isFlutterPage } from '../flutter';
import type { DescribedInFrame } from '../generated';
import { isPasswordField, MASK, maskedName } from '../inspect/secrets';
import { normalizeWhiteSpace } from '../selectors';
import { perQuery } from '../selectors/cache';
import { attribute, closest, isTag, parentElement, wordSet } from '../selectors/dom';
import { ownTexts } from '../selectors/element-text';
import { shownText } from './shown-text';

/** Their contents are their caption. */
export const CAPTIONED_ROLES = wordSet(
  'button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio',
);
const FIELD_ROLES = wordSet('textbox searchbox spinbutton combobox listbox slider');
/** These say how text looks, and not what it is. */
const PLAIN_ROLES = wordSet(
  'generic none presentation paragraph strong emphasis code mark time deletion insertion subscript superscript',
);
const UNTYPED_INPUTS = wordSet('button submit reset image checkbox radio range color file hidden');
/** `value` may be a password, and a field's true value is its text. */
const UNLISTED_ATTRIBUTES = wordSet('style value');
/** Flutter's own bookkeeping. Its ids change from load to load. */
const FLUTTER_ATTRIBUTE = /^(flt-.*|id|(data-)?semantics-role|autocorrect|spellcheck)$/;
const LONGEST_ATTRIBUTE = 200;

/** The test id attribute of the request under way. */
export const naming = { testIdAttribute: 'data-testid' };

export function ariaRoleOf(element: Element): string | undefined {
  const role = roleOf(element);
  return role && !PLAIN_ROLES.has(role) ? role : undefined;
}

export function takesText(element: Element): boolean {
  if (isTextField(element)) return !UNTYPED_INPUTS.has(element.type);
  const parent = parentElement(element);
  if (isContentEditable(element)) return !parent || !isContentEditable(parent);
  return /^(text|search)box$/.test(roleOf(element) ?? '');
}

export function isControl(element: Element): boolean {
  const role = roleOf(element) ?? '';
  return CAPTIONED_ROLES.has(role) || FIELD_ROLES.has(role) || takesText(element);
}

export const hasOwnText = (element: Element): boolean => ownTexts(element).some(text => text.trim());

export function keyOf(element: Element): string | null {
  const own = naming.testIdAttribute.split(',').map(name => attribute(element, name.trim()));
  return identityOf(element)?.key ?? own.find(value => value !== null) ?? null;
}

/** What the app itself says under a name: in a Flutter identifier, or as a `data-` attribute. */
export function declared(element: Element, name: string): string | undefined {
  const attributes = identityOf(element)?.attributes;
  if (attributes && Object.hasOwn(attributes, name)) return attributes[name];
  return attribute(element, `data-${name}`) ?? undefined;
}

export function roleFor(element: Element): string {
  if (isFrameOwner(element)) return 'iframe';
  const plain = () => (takesText(element) ? 'textbox' : hasOwnText(element) ? 'text' : 'generic');
  return declared(element, 'role') ?? ariaRoleOf(element) ?? plain();
}

export const holdsValue = (element: Element): boolean =>
  isTag(element, 'select') || (isTextField(element) && takesText(element));

export const textOf = perQuery((element: Element): string => {
  if (isTextField(element) && isPasswordField(element)) return element.value && MASK;
  if (isTag(element, 'select')) return [...element.selectedOptions].map(option => option.label).join(', ');
  if (isTextField(element) && takesText(element)) return element.value;
  return normalizeWhiteSpace(shownText(element)) || normalizeWhiteSpace(flutterLabelOf(element));
});

export const labelOf = perQuery((element: Element): string => {
  const name = maskedName(element, !hasState(element, 'visible')) || flutterLabelOf(element);
  return normalizeWhiteSpace(name) || (hasOwnText(element) && !holdsValue(element) ? textOf(element) : '');
});

export function statesAsText(element: Element): Record<string, string> {
  const { checked, selected, expanded, level } = statesOf(element, roleOf(element) ?? '');
  const states = Object.entries({ checked, selected, expanded, level: level || undefined });
  return Object.fromEntries(states.filter(([, value]) => value !== undefined).map(([name, on]) => [name, `${on}`]));
}

const clipped = (text: string, longest: number) => (text.length > longest ? `${text.slice(0, longest)}…` : text);

function attributesOf(element: Element): Record<string, string> {
  const isFlutters = isFlutterPage() && !!closest(element, 'flt-semantics-host');
  const own = [...native(element, 'attributes')].filter(
    ({ name }) => !UNLISTED_ATTRIBUTES.has(name) && !(isFlutters && FLUTTER_ATTRIBUTE.test(name)),
  );
  const isData = ({ name }: Attr) => name.startsWith('data-');
  const entries = [...own.filter(each => !isData(each)), ...own.filter(isData)].map(({ name, value }) => [
    name.replace(/^data-/, ''),
    clipped(value, LONGEST_ATTRIBUTE),
  ]);
  return { ...Object.fromEntries(entries), ...identityOf(element)?.attributes, ...statesAsText(element) };
}

export function describe(element: Element, type: string, longestText: number): Omit<DescribedInFrame, 'groups'> {
  const visible = hasState(element, 'visible');
  return {
    element: register(element),
    role: roleFor(element),
    label: clipped(labelOf(element), longestText),
    text: clipped(textOf(element), longestText),
    key: keyOf(element),
    type,
    attrs: attributesOf(element),
    bounds: visible ? plainRect(boundsOf(element)) : null,
    enabled: hasState(element, 'enabled'),
    visible,
  };
}
