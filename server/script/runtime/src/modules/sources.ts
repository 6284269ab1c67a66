// Reads and compiles a graph of the project's files ahead of time, so that they can be evaluated at once.
import { call } from '../core/host';
import { native } from '../core/native';
import type { ModuleFunction } from '../worker-interface';
import { isPackage } from './packages';

/** What went wrong is kept, and thrown only if the file is really loaded. */
type Outcome<T> = { value: T } | { error: unknown };

export interface Source {
  text: string;
  compiled: Outcome<{ body: ModuleFunction; dependencies: string[] }>;
}

/** By path. */
export const sources = new Map<string, Source>();
/** By the importing file, or null for the console, and then by specifier: the path. */
const resolutions = new Map<string | null, Map<string, Outcome<string>>>();

export function unwrap<T>(outcome: Outcome<T>): T {
  if ('error' in outcome) throw outcome.error;
  return outcome.value;
}

function compileJson(path: string, text: string): ModuleFunction {
  return scope => {
    try {
      (scope as { module: { exports: unknown } }).module.exports = JSON.parse(text.replace(/^\ufeff/, ''));
    } catch (error) {
      throw new SyntaxError(`${path}: ${(error as Error).message}`);
    }
  };
}

function compile(path: string, text: string): Source['compiled'] {
  if (path.endsWith('.json')) return { value: { body: compileJson(path, text), dependencies: [] } };
  try {
    return { value: native.compileModule(path, text) };
  } catch (error) {
    return { error };
  }
}

/** For the console, it reads again what it has read before. Gives whether any of that has changed. */
export async function readGraph(specifiers: string[], from: string | null): Promise<boolean> {
  const afresh = from === null;
  const visited = new Set<string>();
  let hasChanged = false;

  async function readOne(specifier: string, importer: string | null, known: Map<string, Outcome<string>>) {
    let file;
    try {
      file = await call({ api: 'import' }, 'readModule', { specifier, from: importer });
    } catch (error) {
      return void known.set(specifier, { error });
    }
    const { path, source: text } = file;
    known.set(specifier, { value: path });
    const before = sources.get(path);
    if (visited.has(path) || (before && !afresh)) return;
    visited.add(path);
    const source = before?.text === text ? before : { text, compiled: compile(path, text) };
    hasChanged ||= Boolean(before) && source !== before;
    sources.set(path, source);
    if ('value' in source.compiled) await readAll(source.compiled.value.dependencies, path);
  }

  function readAll(wanted: string[], importer: string | null): Promise<unknown> {
    const known = resolutions.get(importer) ?? new Map<string, Outcome<string>>();
    resolutions.set(importer, known);
    const isNeeded = (specifier: string) => afresh || !('value' in (known.get(specifier) ?? {}));
    const files = [...new Set(wanted)].filter(specifier => !isPackage(specifier) && isNeeded(specifier));
    return Promise.all(files.map(specifier => readOne(specifier, importer, known)));
  }

  await readAll(specifiers, from);
  return hasChanged;
}

export function resolvedPath(specifier: string, from: string | null): string {
  const resolution = resolutions.get(from)?.get(specifier);
  if (resolution) return unwrap(resolution);
  throw new Error(`Cannot require '${specifier}' by a computed name. Write the name out.`);
}
