// Gives each variable of the shared scope a name of its own.
import type * as t from '@babel/types';
import { FLUTTER_NAMES } from '../flutter/script';
import { FreeNames } from '../free-names';
import type { Edits } from '../syntax/edits';
import { type Binding, bindingOf, isImportedGlobal, type Scopes, statementOf } from '../syntax/scopes';
import { parentOf, pathOf, startOf, walk } from '../syntax/tree';

export type Names = Map<Binding, string>;

/** The file itself needs these. */
const RESERVED = ['process', 'Error', ...FLUTTER_NAMES];

/** `default`, `*` or the exported name that a specifier imports. */
export function importedName(specifier: t.Node | undefined): string {
  if (specifier?.type !== 'ImportSpecifier') return specifier?.type === 'ImportDefaultSpecifier' ? 'default' : '*';
  return pathOf(specifier.imported) ?? JSON.stringify((specifier.imported as t.StringLiteral).value);
}

function importKey({ declaration }: Binding): string | undefined {
  const home = declaration && statementOf(declaration);
  if (!declaration || home?.type !== 'ImportDeclaration') return undefined;
  return JSON.stringify([home.source.value, importedName(parentOf(declaration)), declaration.name]);
}

export function chooseNames(scopes: Scopes): Names {
  const names: Names = new Map();
  const imports = new Map<string | undefined, string>();
  const free = new FreeNames(RESERVED, scopes.names);
  // A fixture that no step uses leaves its name free.
  for (const binding of scopes.shared.filter(each => each.declaration || each.uses.length || each.name === 'test')) {
    const key = importKey(binding);
    const name = imports.get(key) ?? (isImportedGlobal(binding) ? free.reserve(binding.name) : free.take(binding.name));
    if (key) imports.set(key, name);
    names.set(binding, name);
  }
  return names;
}

export function rename(program: t.Program, names: Names, edits: Edits): void {
  walk(program, node => {
    const binding = bindingOf(node);
    const name = binding && names.get(binding);
    if (binding && name && name !== binding.name) {
      const parent = parentOf(node);
      const field = parent?.type === 'AssignmentPattern' && parent.left === node ? parentOf(parent) : parent;
      const key = field?.type === 'ObjectProperty' && field.shorthand ? `${binding.name}: ` : '';
      edits.replace(startOf(node), startOf(node) + binding.name.length, key + name);
    }
    return node.type !== 'ImportDeclaration';
  });
}
