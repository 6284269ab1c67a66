// Tells the fields that hold a password or another secret, for the watcher and the engine alike.
import { namesSecret, SECRET_HINT } from './secret-names';

export type TextField = HTMLInputElement | HTMLTextAreaElement;

interface Watched {
  /** Fields that are secret whatever they look like now: they have been, or have taken the place of one. */
  fields: WeakSet<Node>;
  /** The burst of each field's last edit. */
  bursts: WeakMap<Node, number>;
  /** Other elements that have been given a secret as their text, with that secret. */
  displays: Map<Element, string>;
  /** The values that the driver has been told of. */
  reported: Set<string>;
}

const world = globalThis as { __footlightWatched?: Watched };

/** The watcher fills it, and the engine, another bundle, reads it. */
export const watched = (world.__footlightWatched ??= {
  fields: new WeakSet(),
  bursts: new WeakMap(),
  displays: new Map<Element, string>(),
  reported: new Set<string>(),
});

export const TEXT_FIELDS = 'input, textarea';
/** A shorter secret is a part of too many other texts. */
const MIN_EMBEDDED_LENGTH = 6;

export const takesText = (node: unknown): node is TextField =>
  node instanceof HTMLTextAreaElement ||
  (node instanceof HTMLInputElement && /^(text|password|tel|number|search|email|url)$/.test(node.type));

export const isMasked = (field: TextField): boolean =>
  field.type === 'password' ||
  /disc|circle|square/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'));

export const isLegible = (field: TextField): boolean => !!field.value && !isMasked(field);

export const showsSecret = (text: string | null, secret: string): boolean =>
  !!text && (secret.length < MIN_EMBEDDED_LENGTH ? text.trim() === secret : text.includes(secret));

const ownLabels = (field: TextField): Element[] => [...(field.labels ?? [])];

/** What a person is told about the field, the most telling first. */
export function captionsOf(
  field: TextField,
  labels = ownLabels(field),
  property: 'innerText' | 'textContent' = 'innerText',
): string[] {
  const root = field.getRootNode() as Partial<Document>;
  const referenced = field.getAttribute('aria-labelledby')?.split(' ') ?? [];
  const texts = [
    ...labels.map(label => (label as HTMLElement)[property]),
    referenced.map(id => root.getElementById?.(id)?.[property]).join(' '),
    field.ariaLabel,
    field.placeholder,
  ];
  return texts.map(text => text?.trim() ?? '').filter(Boolean);
}

/** `labelsOf` is for a caller that asks about many fields, and has a quicker way than `field.labels`. */
export function holdsPassword(field: TextField, labelsOf = ownLabels): boolean {
  if (watched.fields.has(field) || isMasked(field)) return true;
  const autocomplete = field.getAttribute('autocomplete') ?? '';
  const isPlain = /text|tel|number/.test(field.type) && !field.matches('[role=combobox], [role=searchbox], [list]');
  if (!isPlain || autocomplete.includes('postal-code')) return false;
  // `new-password` is no evidence, since apps use it to turn autofill off.
  const names = [field.name, field.id, autocomplete.replace(/new-password/i, '')];
  const labels = labelsOf(field);
  // `innerText` lays the page out, so it is read only if need be.
  if (!SECRET_HINT.test([...captionsOf(field, labels, 'textContent'), ...names].join())) return false;
  return namesSecret([...captionsOf(field, labels), ...names]);
}

/** The elements that have a secret as their text now. */
export function currentDisplays(): Element[] {
  return [...watched.displays]
    .filter(([element, secret]) => element.isConnected && showsSecret(element.textContent, secret))
    .map(([element]) => element);
}
