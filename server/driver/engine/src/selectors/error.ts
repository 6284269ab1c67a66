// The failure of a malformed selector.

export class SelectorError extends Error {}

/** Playwright prints the name of the error that was thrown in the page, so its messages start with one. */
export function rejected(message: string, name = 'Error'): SelectorError {
  return new SelectorError(`${name}: ${message}`);
}

/** Runs a native parser, such as `RegExp`, and reports its complaint as a bad selector. */
export function natively<T>(parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    const { name, message } = error as Error;
    throw rejected(message.replace("'DocumentFragment'", "'Document'"), name);
  }
}
