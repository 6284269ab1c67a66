// Evaluates modules as CommonJS does: at once, in the order of their imports, and each only once.
import { string } from '../core/validate';
import type { Link, Load } from '../worker-interface';
import { isPackage, loadPackage, pathToFileURL } from './packages';
import { dirname } from './path';
import { readGraph, resolvedPath, sources, unwrap, type Source } from './sources';

type Exports = Record<string, unknown>;

/** By path. One that is still being evaluated is here too, which is what ends a cycle. */
const modules = new Map<string, { exports: Exports }>();

function defineGetter(owner: object, name: string, get: () => unknown): void {
  Object.defineProperty(owner, name, { get, enumerable: true, configurable: true });
}

/** What `import * as` gives. The exports of a CommonJS module are its default, too. */
function namespaceOf(exports: Exports): Exports {
  return exports?.__esModule ? exports : { default: exports, ...exports };
}

function readerOf(exports: Exports, name: string): () => unknown {
  if (name !== '*' && name !== 'default') return () => exports[name];
  const namespace = namespaceOf(exports);
  return name === '*' ? () => namespace : () => namespace.default;
}

function linkFor(path: string, scope: object, own: Exports): Link {
  const markAsEsModule = () => Object.defineProperty(own, '__esModule', { value: true });
  return {
    export: (name, get) => defineGetter(markAsEsModule(), name, get),
    import(specifier, names) {
      const exports = requireFrom(path, specifier);
      for (const [local, imported] of names) defineGetter(scope, local, readerOf(exports, imported));
    },
    reexport(specifier, names) {
      markAsEsModule();
      const exports = requireFrom(path, specifier);
      const others = () => Object.keys(exports).filter(name => name !== 'default' && !Object.hasOwn(own, name));
      for (const [exported, imported] of names ?? others().map(name => [name, name] as const)) {
        defineGetter(own, exported, readerOf(exports, imported));
      }
    },
  };
}

function evaluate(path: string): Exports {
  const known = modules.get(path);
  if (known) return known.exports;
  const { body } = unwrap((sources.get(path) as Source).compiled);
  const module = { exports: {} };
  const folder = dirname(path);
  const scope = Object.assign(Object.create(null) as object, {
    require: (specifier: string) => requireFrom(path, specifier),
    module,
    exports: module.exports,
    __dirname: folder,
    __filename: path,
    $importMeta: { url: pathToFileURL(path).href, dirname: folder, filename: path },
    $load_: (specifier: string) => importFrom(path, specifier),
  });
  modules.set(path, module);
  try {
    body(scope, linkFor(path, scope, module.exports));
  } catch (error) {
    modules.delete(path);
    throw error;
  }
  return module.exports;
}

/** The file must have been read by `prepare`. */
function requireFrom(from: string | null, specifier: string): Exports {
  string(specifier, 'require: id');
  return isPackage(specifier) ? (loadPackage(specifier) as Exports) : evaluate(resolvedPath(specifier, from));
}

/** Reads the files that the specifiers lead to. An edit to any has them all evaluated anew. */
async function prepare(specifiers: string[]): Promise<void> {
  if (await readGraph(specifiers, null)) modules.clear();
}

export async function importFrom(from: string | null, specifier: string): Promise<Exports> {
  await (from === null ? prepare([specifier]) : readGraph([specifier], from));
  return namespaceOf(requireFrom(from, specifier));
}

/** The console's `require`. */
export function requireInConsole(specifier: string): unknown {
  return requireFrom(null, specifier);
}

/** The console's `import`. */
export const load: Load = Object.assign((specifier: string) => namespaceOf(requireFrom(null, specifier)), { prepare });
