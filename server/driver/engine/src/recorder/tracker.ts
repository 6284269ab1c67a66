// Follows secret fields through what a Show button does to them. A part of the watcher, idle until it has a field.
import {
  captionsOf,
  currentDisplays,
  holdsPassword,
  isLegible,
  isMasked,
  showsSecret,
  takesText,
  TEXT_FIELDS,
  watched,
  type TextField,
} from '../elements/passwords';
import { reportShown } from './shown';

/** A field and those that take its place. What says where it stood is noted early, since a removed field has no place. */
export interface Secret {
  field: TextField;
  value: string;
  caption: string;
  /** From its parent up to its document or shadow root. */
  ancestors: Node[];
  /** The rendered text fields of that root, in order. */
  peers: TextField[];
  /** Only its name says that it is secret. */
  isByName: boolean;
  isMasked: boolean;
  /** How often it has been shown or hidden. */
  toggles: number;
}

/** So that a press costs little in a long form. The other fields are read when they get the focus. */
const MAX_FIELDS_READ = 20;
/** An element is beside a field if they share an ancestor this many levels above the field's parent. */
const BESIDE_LEVELS = 2;

const secrets = new Set<Secret>();
const mutations = new MutationObserver(onMutations);
/** A field can come into view with no mutation here: by a style rule, or with its frame. */
const sizes = new ResizeObserver(refresh);
let frameRequest = 0;

// A field named `contains` hides the method of its form.
const contains = (outer: Node, inner: Node) => Node.prototype.contains.call(outer, inner);
const isRendered = (element: Element) => element.checkVisibility();
const fieldsIn = (root: Node) => [...(root as ParentNode).querySelectorAll(TEXT_FIELDS)].filter(takesText);
const captionOf = (field: TextField) => captionsOf(field)[0]?.replace(/\s+(show|hide)\b.*/is, '') ?? '';

export const secretIn = (field: unknown) => [...secrets].find(secret => secret.field === field);

function settleOn(field: TextField, secret: Partial<Secret>): Secret {
  const ancestors: Node[] = [];
  for (let node = field.parentNode; node; node = node.parentNode) ancestors.push(node);
  const root = field.getRootNode();
  for (const tree of [document, root]) {
    mutations.observe(tree, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  sizes.observe(field);
  watched.fields.add(field);
  const caption = captionOf(field) || secret.caption;
  const peers = fieldsIn(root).filter(isRendered);
  return Object.assign(secret, { field, value: field.value, caption, ancestors, peers }) as Secret;
}

export function track(field: TextField): Secret {
  const isByName = !isMasked(field) && !watched.fields.has(field);
  const secret = settleOn(field, secretIn(field) ?? { caption: '', isByName, isMasked: isMasked(field), toggles: 0 });
  secrets.add(secret);
  return secret;
}

/** A framework may keep an input for its next form, so the name of an empty one has to be read again. */
export function forgetIfReusable(field: TextField): void {
  const secret = secretIn(field);
  if (!secret?.isByName || field.value) return;
  secrets.delete(secret);
  watched.fields.delete(field);
}

/** To be called ahead of the page's handlers, since the field may be gone after them. */
export function trackFieldsIn(root: Node, onlyFilled: boolean): void {
  const fields = fieldsIn(root).filter(field => field.value || !onlyFilled);
  if (!fields.length) return;
  // `field.labels` would scan the page for each field.
  const labels = Map.groupBy((root as ParentNode).querySelectorAll('label'), label => label.control);
  const labelsOf = (field: TextField) => labels.get(field) ?? [];
  for (const [index, field] of fields.entries()) {
    const isWorthReading = index < MAX_FIELDS_READ || field.type === 'password' || watched.fields.has(field);
    if (isWorthReading && holdsPassword(field, labelsOf) && isRendered(field)) track(field);
  }
}

/** Lets go of the fields that have gone, and stops observing with the last of them. */
export function forgetGone(): void {
  const displays = currentDisplays();
  for (const element of watched.displays.keys()) if (!displays.includes(element)) watched.displays.delete(element);
  for (const secret of secrets) {
    const { field } = secret;
    const mayBeRead = displays.length > 0 || (field.isConnected && isLegible(field));
    if (!mayBeRead && !isRendered(field)) secrets.delete(secret);
  }
  if (secrets.size) return;
  mutations.disconnect();
  sizes.disconnect();
}

/** A new field in the same place is the same field, unless it looks like that of the next form. */
function replacementOf({ field, value, caption, ancestors, peers }: Secret): TextField | undefined {
  const fields = fieldsIn(ancestors.at(-1) ?? document).filter(isRendered);
  const next = fields[peers.indexOf(field)];
  if (!next || peers.includes(next)) return undefined;
  const nextCaption = captionOf(next);
  if (nextCaption && nextCaption === caption) return next;
  const isAlike = value || (!nextCaption && fields.length === peers.length);
  return isAlike && next.value === value ? next : undefined;
}

/** A page removes the old field, or only hides it. */
export function followReplacements(): void {
  for (const secret of secrets) {
    const next = !isRendered(secret.field) && replacementOf(secret);
    if (!next) continue;
    secret.isByName = false;
    settleOn(next, secret);
  }
}

/** Notes the innermost elements, of `element` and those in it, that have the secret as their text. */
function findDisplays(element: Element, value: string): boolean {
  if (!showsSecret(element.textContent, value)) return false;
  const inner = [...element.childNodes].filter(child => child instanceof Element && findDisplays(child, value));
  if (!inner.length && !takesText(element)) {
    watched.displays.set(element, value);
    sizes.observe(element);
  }
  return true;
}

function onMutations(records: MutationRecord[]): void {
  let mayBeReplaced = false;
  for (const { type, target, addedNodes } of records) {
    for (const { field } of secrets) mayBeReplaced ||= type === 'attributes' && contains(target, field);
    for (const node of type === 'characterData' ? [target] : addedNodes) {
      mayBeReplaced ||= takesText(node) || (node instanceof Element && !!node.querySelector(TEXT_FIELDS));
      const element = node instanceof Element ? node : node.parentElement;
      for (const { value, ancestors } of secrets) {
        const surroundings = ancestors.slice(BESIDE_LEVELS).find(ancestor => ancestor.isConnected) ?? ancestors.at(-1);
        if (!value || !element || !surroundings || !contains(surroundings, element)) continue;
        // New text is read by itself first, as its parent may be most of the page.
        if (showsSecret(node.textContent, value)) findDisplays(element, value);
      }
    }
  }
  if (mayBeReplaced) followReplacements();
  refresh();
}

/** Reports what can be read now, and goes on doing so at each frame for as long as there is any. */
export function refresh(): void {
  const legible = currentDisplays();
  for (const secret of secrets) {
    const { field } = secret;
    if (!field.isConnected) continue;
    if (secret.isMasked !== isMasked(field)) {
      secret.isMasked = !secret.isMasked;
      secret.toggles++;
    }
    if (isLegible(field)) legible.push(field);
  }
  const shown = legible.filter(isRendered);
  reportShown(shown);
  if (!shown.length) return;
  frameRequest ||= requestAnimationFrame(() => {
    frameRequest = 0;
    refresh();
  });
}
