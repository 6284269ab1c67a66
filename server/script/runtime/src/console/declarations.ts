// Keeps an entry's top-level declarations as globals for the entries after it.

interface Declaration {
  get(): unknown;
  set(value: unknown): void;
  /** The global that it shadows, if any. */
  previous: PropertyDescriptor | undefined;
}

function hasRun({ get }: Declaration): boolean {
  try {
    get();
    return true;
  } catch {
    return false;
  }
}

export class Declarations {
  readonly #byName = new Map<string, Declaration>();

  /** Until the declaration has run, the name means what it meant before, e.g. to a listener from an earlier entry. */
  keep(name: string, get: () => unknown, set: (value: unknown) => void): void {
    if (this.#byName.has(name)) return;
    const previous = Object.getOwnPropertyDescriptor(globalThis, name);
    const declaration = { get, set, previous };
    this.#byName.set(name, declaration);
    Reflect.defineProperty(globalThis, name, {
      configurable: true,
      enumerable: true,
      get: () => (!previous || hasRun(declaration) ? get() : previous.get ? previous.get() : previous.value),
      set: value => (previous?.set && !hasRun(declaration) ? previous.set(value) : set(value)),
    });
  }

  holds(value: unknown): boolean {
    return [...this.#byName.values()].some(declaration => hasRun(declaration) && declaration.get() === value);
  }

  /** At the end of the entry: those that ran stay, and the others leave their names as they were. */
  commit(): void {
    for (const [name, declaration] of this.#byName) {
      const { get, set, previous } = declaration;
      if (hasRun(declaration)) Reflect.defineProperty(globalThis, name, { get, set });
      else if (previous) Reflect.defineProperty(globalThis, name, previous);
      else Reflect.deleteProperty(globalThis, name);
    }
  }
}
