// The convention for `Semantics(identifier:)`: `key;name=value;name=value`.
import { all, delegateOf, IDENTIFIER } from './nodes';

export interface Identity {
  key: string | null;
  attributes: Record<string, string>;
}

const WRAPPER = `[${IDENTIFIER}]`;

function parse(wrapper: Element): Identity {
  const parts = (wrapper.getAttribute(IDENTIFIER) ?? '').split(';').map(part => part.trim());
  const entries = parts.flatMap(part => {
    const [, name, value = ''] = /^([\w-]+)\s*=\s*(.*)$/s.exec(part) ?? [];
    return name ? [[name, value] as const] : [];
  });
  return { key: parts[0] && !parts[0].includes('=') ? parts[0] : null, attributes: Object.fromEntries(entries) };
}

/** A control answers for the nearest identifier only, so one further out stays with its wrapper. */
function bearerOf(wrapper: Element): Element {
  const delegate = delegateOf(wrapper);
  return delegate.closest(WRAPPER) === wrapper ? delegate : wrapper;
}

/** The identifier for which this element answers. */
export function identityOf(element: Element): Identity | undefined {
  const wrapper = element.closest(WRAPPER);
  return wrapper && bearerOf(wrapper) === element ? parse(wrapper) : undefined;
}

/** The attributes that get the key. */
export const testIdAttributes = new Set(['data-testid']);

let mirrored = new Map<Element, Map<string, string>>();

function attributesFor({ key, attributes }: Identity): Map<string, string> {
  const written = new Map(Object.entries(attributes).map(([name, value]) => [`data-${name.toLowerCase()}`, value]));
  if (key) for (const name of testIdAttributes) written.set(name, key);
  return written;
}

/** Writes each identifier out as a test id and `data-` attributes, which any locator can read. */
export function mirrorIdentities(): void {
  const before = mirrored;
  mirrored = new Map(all(WRAPPER).map(wrapper => [bearerOf(wrapper), attributesFor(parse(wrapper))]));
  for (const [element, attributes] of before) {
    for (const name of attributes.keys()) if (!mirrored.get(element)?.has(name)) element.removeAttribute(name);
  }
  for (const [element, attributes] of mirrored) {
    for (const [name, value] of attributes) if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}
