// What a snapshot says of one element: its attributes, and its state that is in none of them.
import { register } from '../elements/registry';
import { watched, type TextField } from '../elements/passwords';
import {
  attribute,
  attributesOf,
  firstChild,
  hasAttributes,
  matches,
  shadowOf,
  textContent,
  wordSet,
} from '../selectors/dom';
import type { Chain } from './chain';
import * as format from './format';
import { isNamedLikeToken, isSecretField, MASK } from './secrets';
import { stateOf, versionOf } from './style-sheets';

export interface Description {
  attributes: format.Attributes;
  /** Written in place of its children. */
  text?: string;
}

/** What the driver is to keep besides the markup. */
export interface Attachments {
  files: string[];
  sheets: Record<string, string>;
}

const HINT = /\b(preload|modulepreload|prefetch|prerender|preconnect)\b/i;
const DROPPED_ATTRIBUTES = wordSet('integrity srcdoc sandbox nonce');
const DOCUMENT_ID = Math.random().toString(36).slice(2);

const valueOf = (field: TextField) => field.value;
const checkOf = (input: HTMLInputElement) => Number(input.checked) + 2 * Number(input.indeterminate);
const isSelected = (option: HTMLOptionElement) => option.selected;
const sourceOf = (image: HTMLImageElement) => image.currentSrc;
const isLoaded = (image: HTMLImageElement) => image.complete;
const sheetVersionOf = (owner: Element & LinkStyle) => versionOf(owner.sheet);
const hasMoved = (link: HTMLLinkElement) => !!link.sheet && link.sheet.href !== link.href;
const isModal = (element: Element) => matches(element, ':modal');
const isOpenPopover = (element: Element) => matches(element, ':popover-open');
const isDefined = (element: Element) => matches(element, ':defined');

export const frameKeyOf = (owner: Element): string => `frame@${DOCUMENT_ID}-${register(owner)}`;

/** What would run, load or navigate in a viewer, and shows nothing. */
export function isLeftOut(element: Element, tag: string): boolean {
  if (tag === 'link') return HINT.test(attribute(element, 'rel') ?? '');
  if (tag === 'meta') return attribute(element, 'http-equiv') !== null;
  return tag === 'script' || (tag === 'noscript' && !matchMedia('(scripting: none)').matches);
}

export function attachFile(url: string, chain: Chain, { files }: Attachments): void {
  if (chain.files.has(url) || !/^(https?|file):/.test(url)) return;
  chain.files.add(url);
  files.push(url);
}

function ownAttributes(element: Element): format.Attributes {
  const attributes: format.Attributes = {};
  if (!hasAttributes(element)) return attributes;
  const all = attributesOf(element);
  for (let index = 0, count = all.length; index < count; index++) {
    const { name, value } = all[index] as Attr;
    if (DROPPED_ATTRIBUTES.has(name) || format.RESERVED_NAME.test(name)) continue;
    attributes[name] = /^on[a-z]+$/.test(name) ? '' : value.toWellFormed();
  }
  return attributes;
}

function describeField(field: TextField, description: Description, chain: Chain): void {
  const { attributes } = description;
  if (field.type === 'checkbox' || field.type === 'radio') {
    const input = field as HTMLInputElement;
    chain.probe(input, checkOf);
    attributes[format.CHECKED] = String(input.checked);
    if (input.indeterminate) attributes[format.INDETERMINATE] = 'true';
    return;
  }
  const value = chain.probe(field, valueOf);
  const isSecret = (value || field.defaultValue) && isSecretField(field);
  attributes[format.VALUE] = isSecret ? value && MASK : value.toWellFormed();
  if (!isSecret) return;
  // React copies what is typed to the attribute, and to a text area's text.
  attributes.value &&= MASK;
  description.text = '';
}

function describeLink(link: HTMLLinkElement, attributes: format.Attributes, chain: Chain, attached: Attachments): void {
  const version = chain.probe(link, sheetVersionOf);
  // After a `pushState`, a relative URL no longer means what was loaded.
  const isMoved = chain.probe(link, hasMoved);
  const { sheet } = link;
  if (!sheet?.href) return;
  if (isMoved) attributes.href = sheet.href;
  if (!version) {
    attributes.disabled = '';
    return;
  }
  attachFile(sheet.href, chain, attached);
  const { text } = stateOf(sheet);
  if (text === undefined || chain.linkedSheets.get(sheet.href) === version) return;
  chain.linkedSheets.set(sheet.href, version);
  attached.sheets[sheet.href] = text;
}

function describeByTag(element: Element, description: Description, chain: Chain, attached: Attachments): void {
  const { attributes } = description;
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    describeField(element, description, chain);
  } else if (element instanceof HTMLOptionElement) {
    attributes[format.SELECTED] = String(chain.probe(element, isSelected));
  } else if (element instanceof HTMLImageElement) {
    const source = chain.probe(element, sourceOf);
    if (source && !source.startsWith('data:')) attributes[format.CURRENT_SRC] = source;
    if (chain.probe(element, isLoaded)) attachFile(source, chain, attached);
  } else if (element instanceof HTMLPictureElement) {
    attributes[format.CURRENT_SRC] = '';
  } else if (element instanceof HTMLStyleElement || element instanceof SVGStyleElement) {
    const { sheet } = element;
    const isOn = chain.probe(element, sheetVersionOf) > 0;
    description.text = sheet && isOn ? (stateOf(sheet).text ?? element.textContent) : '';
  } else if (element instanceof HTMLLinkElement) {
    describeLink(element, attributes, chain, attached);
  } else if (element instanceof HTMLMetaElement) {
    if (isNamedLikeToken(element)) attributes.content &&= MASK;
  } else if (element instanceof HTMLDialogElement) {
    const kind = chain.probe(element, isModal) ? 'modal' : 'true';
    if (element.open) attributes[format.DIALOG_OPEN] = kind;
    // An open one cannot be shown as a modal.
    delete attributes.open;
  } else {
    attributes.src = format.FRAME_PREFIX + frameKeyOf(element);
    description.text = '';
    chain.frames.add(element);
  }
}

const TAGS_WITH_STATE = wordSet('input textarea option img picture style link meta dialog iframe frame');

export function describe(element: Element, tag: string, chain: Chain, attached: Attachments): Description {
  const attributes = ownAttributes(element);
  const description: Description = { attributes };
  if (TAGS_WITH_STATE.has(tag) && (element instanceof HTMLElement || element instanceof SVGStyleElement)) {
    describeByTag(element, description, chain, attached);
  }
  if ('popover' in attributes && chain.probe(element, isOpenPopover)) attributes[format.POPOVER_OPEN] = 'true';
  if (element === chain.focused && tag !== 'body') {
    attributes[format.FOCUSED] = matches(element, ':focus-visible') ? 'visible' : 'true';
  }

  const isCustom = tag.includes('-');
  if (isCustom && chain.probe(element, isDefined)) chain.customElements.add(tag);
  // To attach a shadow root is no mutation. These are the elements that get one late.
  const mayBecomeHost = isCustom || (tag === 'div' && ('id' in attributes || !firstChild(element)));
  if (mayBecomeHost) chain.probe(element, shadowOf);

  const secret = watched.displays.get(element);
  const shown = secret && textContent(element);
  if (shown && shown.includes(secret)) description.text = shown.replaceAll(secret, MASK);
  return description;
}
