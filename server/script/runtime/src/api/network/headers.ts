// HTTP headers, as lists and as objects.
import { object } from '../../core/validate';
import type { Header } from '../../generated';

export function headerValues(headers: Header[], name: unknown): string[] {
  const wanted = String(name).toLowerCase();
  return headers.filter(header => header.name.toLowerCase() === wanted).map(header => header.value);
}

/** Names are in lower case, and the values of a repeated header are joined. */
export function headersToObject(headers: Header[], separator = ', '): Record<string, string> {
  const joined = new Map<string, string>();
  for (const header of headers) {
    const name = header.name.toLowerCase();
    const earlier = joined.get(name);
    joined.set(
      name,
      earlier === undefined ? header.value : earlier + (name === 'set-cookie' ? '\n' : separator) + header.value,
    );
  }
  return Object.fromEntries(joined);
}

export function headerValue(headers: Header[], name: unknown): string | null {
  const values = headerValues(headers, name);
  return values.length > 0 ? values.join(String(name).toLowerCase() === 'set-cookie' ? '\n' : ', ') : null;
}

export function copyHeaders(headers: Header[]): Header[] {
  return headers.map(({ name, value }) => ({ name, value }));
}

export function withoutHeaders(headers: Header[], ...lowerCaseNames: string[]): Header[] {
  return headers.filter(({ name }) => !lowerCaseNames.includes(name.toLowerCase()));
}

/** Takes a `headers` option. An undefined value leaves its header out. */
export function headerList(value: unknown, path: string): Header[] {
  const entries = Object.entries(object(value, path)).filter(([, text]) => text !== undefined);
  return entries.map(([name, text], index) => {
    if (typeof text === 'string') return { name, value: text };
    throw new Error(`${path}[${index}].value: expected string, got ${typeof text}`);
  });
}

export function extraHeaders(value: unknown, path: string): Record<string, string> {
  const entries = Object.entries(object(value, path)).filter(([, text]) => text !== undefined);
  for (const [name, text] of entries) {
    if (typeof text === 'string') continue;
    throw new Error(`Expected value of header "${name}" to be String, but "${typeof text}" is found.`);
  }
  return Object.fromEntries(entries) as Record<string, string>;
}
