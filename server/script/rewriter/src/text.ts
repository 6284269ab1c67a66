// Writes arbitrary text into code so that it stays text.

/** What ends a line in some language, or hides or reorders the code around it. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/gu;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** These escapes read the same in JavaScript, in Python and in the regular expressions of both. */
export function escapeUnprintable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    unit => SHORT_ESCAPES[unit] ?? `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The inside of a string literal between two `mark`s. */
export function escapeText(text: string, mark: string): string {
  return escapeUnprintable(text.replaceAll('\\', '\\\\').replaceAll(mark, `\\${mark}`));
}

/** A literal for JavaScript or Python, in the `preferred` quotes unless the others spare escapes. */
export function quote(text: string, preferred: '"' | "'"): string {
  const other = preferred === '"' ? "'" : '"';
  const mark = text.includes(preferred) && !text.includes(other) ? other : preferred;
  return mark + escapeText(text, mark) + mark;
}

export function commentLines(text: string, marker: string): string[] {
  if (!text.trim()) return [];
  const lines = text.trim().split(/\r\n|[\n\r\u2028\u2029]/);
  return lines.map(line => `${marker} ${escapeUnprintable(line)}`.trimEnd());
}

/** On one line, and no longer than `limit` characters. */
export function excerpt(text: string, limit = 60): string {
  const characters = [...text.replace(/\s+/g, ' ')];
  return escapeUnprintable(
    characters.length > limit ? `${characters.slice(0, limit - 1).join('')}…` : characters.join(''),
  );
}

export function missingSecret(name: string): string {
  return `Set the environment variable ${name} to run this test.`;
}

/** Never one of Object's own members, whatever the key. */
export function lookUp<T>(table: Record<string, T>, key: string | undefined): T | undefined {
  return key !== undefined && Object.hasOwn(table, key) ? table[key] : undefined;
}
