// The convention for `Semantics(identifier:)`: `key;name=value;name=value`.
import { delegateOf, IDENTIFIER } from './nodes';

export interface Identity {
  key: string | null;
  attributes: Record<string, string>;
}

/** The identifier for which this element answers. */
export function identityOf(element: Element): Identity | undefined {
  const wrapper = element.closest(`[${IDENTIFIER}]`);
  if (!wrapper || delegateOf(wrapper) !== element) return undefined;
  const parts = (wrapper.getAttribute(IDENTIFIER) ?? '').split(';').map(part => part.trim());
  const entries = parts.flatMap(part => {
    const [, name, value = ''] = /^([\w-]+)\s*=\s*(.*)$/s.exec(part) ?? [];
    return name ? [[name, value] as const] : [];
  });
  return { key: parts[0] && !parts[0].includes('=') ? parts[0] : null, attributes: Object.fromEntries(entries) };
}
