// Gathers the steps' imports for the top of the file.
import type * as t from '@babel/types';
import { type Binding, bindingOf, isImportedGlobal, isPlaywrightModule, LIBRARY_NAMES } from '../syntax/scopes';
import { ancestorsOf, endOf, sourceOf, stepOf } from '../syntax/tree';
import { quote } from '../text';
import { importedName, type Names } from './names';

const TEST_LIBRARY = '@playwright/test';

function isOnlyUsedAsType({ uses }: Binding): boolean {
  const isInType = (use: t.Node) =>
    ancestorsOf(use).some(node => /^TS(TypeReference|TypeQuery|ExpressionWith)/.test(node.type));
  return uses.length > 0 && uses.every(isInType);
}

export class Imports {
  /** By the text after `from`: the clauses that stand alone, and the names in braces. */
  readonly #modules = new Map<string, { alone: Set<string>; named: Set<string> }>();

  constructor(
    private readonly names: Names,
    private readonly keepsTypes: boolean,
  ) {
    const used = [...names]
      .filter(([binding]) => !binding.declaration || isImportedGlobal(binding))
      .map(([, name]) => name);
    for (const name of LIBRARY_NAMES) if (used.includes(name)) this.#from(quote(TEST_LIBRARY, "'")).named.add(name);
  }

  #from(source: string) {
    const clauses = this.#modules.get(source) ?? { alone: new Set<string>(), named: new Set<string>() };
    this.#modules.set(source, clauses);
    return clauses;
  }

  add(node: t.ImportDeclaration): void {
    const attributes = stepOf(node).code.slice(endOf(node.source), endOf(node)).replace(/;$/, '');
    const source = quote(isPlaywrightModule(node.source.value) ? TEST_LIBRARY : node.source.value, "'") + attributes;
    if (node.specifiers.length === 0) this.#from(source);
    for (const specifier of node.specifiers) {
      const binding = bindingOf(specifier.local) as Binding;
      const isType =
        node.importKind === 'type' || /^type\s+(?!as\b)/.test(sourceOf(specifier)) || isOnlyUsedAsType(binding);
      if (isImportedGlobal(binding) || (isType && !this.keepsTypes)) continue;
      const [imported, name, mark] = [importedName(specifier), this.names.get(binding), isType ? 'type ' : ''];
      if (imported === '*' || imported === 'default')
        this.#from(source).alone.add(mark + (imported === '*' ? '* as ' : '') + name);
      else this.#from(source).named.add(mark + (imported === name ? name : `${imported} as ${name}`));
    }
  }

  addValue(name: string): void {
    this.#from(quote(TEST_LIBRARY, "'")).named.add(name);
  }

  addTypes(types: Set<string>): void {
    for (const type of types) this.#from(quote(TEST_LIBRARY, "'")).named.add(`type ${type}`);
  }

  lines(): string[] {
    return [...this.#modules].flatMap(([source, { alone, named }]) => {
      const values = [...named].filter(each => !(each.startsWith('type ') && named.has(each.slice('type '.length))));
      const clauses = values.length ? [...alone, `{ ${values.join(', ')} }`] : [...alone];
      return clauses.length ? clauses.map(clause => `import ${clause} from ${source};`) : [`import ${source};`];
    });
  }
}
