// Keeps an entry's top-level declarations as globals for the entries after it.
import { entry } from '../core/entry-state';

interface Declaration {
  get(): unknown;
  set(value: unknown): void;
  /** The global that it shadows, if any. */
  previous: PropertyDescriptor | undefined;
}

/** The getters through which declarations are globals. They run none of the user's code. */
export const declarationGetters = new WeakSet<object>();
/** What each name meant before any entry declared it. */
const builtIns = new Map<string, PropertyDescriptor | undefined>();

/** A step must not pass on a variable that its test will lack in CI. */
function unlessBorrowed(name: string, get: () => unknown, generation: number): () => unknown {
  return () => {
    if (entry.isOver || !entry.settings.isStep || entry.settings.generation === generation) return get();
    const builtIn = builtIns.get(name);
    if (builtIn) return builtIn.get ? builtIn.get() : builtIn.value;
    throw new ReferenceError(`${name} is not defined. The console has it, but no step before this one declares it.`);
  };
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
  readonly #generation: number;
  readonly #byName = new Map<string, Declaration>();

  constructor(generation: number) {
    this.#generation = generation;
  }

  /** Until the declaration has run, the name means what it meant before, e.g. to a listener from an earlier entry. */
  keep(name: string, get: () => unknown, set: (value: unknown) => void): void {
    if (this.#byName.has(name)) return;
    const previous = Object.getOwnPropertyDescriptor(globalThis, name);
    if (!builtIns.has(name)) builtIns.set(name, previous);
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
      if (hasRun(declaration)) {
        const read = unlessBorrowed(name, get, this.#generation);
        declarationGetters.add(read);
        Reflect.defineProperty(globalThis, name, { get: read, set });
      } else if (previous) Reflect.defineProperty(globalThis, name, previous);
      else Reflect.deleteProperty(globalThis, name);
    }
  }
}
