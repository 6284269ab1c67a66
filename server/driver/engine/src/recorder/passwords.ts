// Tells password fields, for the watcher and the engine alike.

const world = globalThis as { __footlightPasswords?: WeakSet<Node> };

/** Fields that have been of the type `password`. The watcher fills it, and the engine, another bundle, reads it. */
export const formerPasswords = (world.__footlightPasswords ??= new WeakSet());

/** A "show password" button changes the field's type, or puts a text field of the same name in its place. */
export const holdsPassword = (input: HTMLInputElement): boolean =>
  input.type === 'password' ||
  formerPasswords.has(input) ||
  (input.type === 'text' &&
    [input.getAttribute('autocomplete'), input.name, input.id].some(word => /password( |$)/i.test(word ?? '')));
