// Reads a property of an element as the page's own scripts see it, for `toHaveJSProperty`.

/** The value is boxed, so that a promise is not awaited. Nothing is returned if the path ends early. */
export default function readProperty(element: Element, path: string[]): { value: unknown } | undefined {
  let value: unknown = element;
  for (let i = 0; i < path.length; i++) {
    if (typeof value !== 'object' || value === null) return undefined;
    value = (value as Record<string, unknown>)[path[i] as string];
  }
  return { value };
}
