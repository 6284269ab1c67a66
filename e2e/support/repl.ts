// Console semantics for the oracle: top-level await, a completion value and declarations that persist.
import { type AnyNode, parse } from 'acorn';
import { transform } from 'sucrase';

export type Scope = Record<string, unknown>;

export interface Entry {
  /** False when the entry ends in a loop, an `if`, a `try` or a block. */
  valueIsSpecified: boolean;
  /** Evaluates the entry with the properties of `scope` as globals, and leaves its top-level declarations there. */
  run(scope: Scope): Promise<unknown>;
}

/** The names that a declaration or a destructuring pattern binds. */
function boundNames(node: AnyNode | null): string[] {
  switch (node?.type) {
    case 'Identifier':
      return [node.name];
    case 'VariableDeclaration':
      return node.declarations.flatMap(declaration => boundNames(declaration.id));
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return boundNames(node.id);
    case 'ObjectPattern':
      return node.properties.flatMap(property => boundNames(property.type === 'Property' ? property.value : property));
    case 'ArrayPattern':
      return node.elements.flatMap(boundNames);
    case 'AssignmentPattern':
      return boundNames(node.left);
    case 'RestElement':
      return boundNames(node.argument);
    default:
      return [];
  }
}

/** Throws if `code` does not parse. */
export function compileEntry(code: string): Entry {
  const source = transform(code, {
    transforms: ['typescript'],
    disableESTransforms: true,
    keepUnusedImports: true,
  }).code;
  const program = parse(source, { ecmaVersion: 'latest', allowAwaitOutsideFunction: true });
  const statements = program.body.filter(statement => statement.type !== 'EmptyStatement');
  const last = statements.at(-1);
  const endsInExpression = last?.type === 'ExpressionStatement';

  const keep = statements
    .flatMap(boundNames)
    .map(name => `__keep('${name}', () => ${name}, __value => { ${name} = __value; });`);
  const body = endsInExpression ? `${source.slice(0, last.start)};return ${source.slice(last.start)}` : source;
  // Node's own realm, as in a Playwright test: in a vm context, `instanceof` and toStrictEqual answer differently.
  const entry = new Function(
    '__scope',
    '__keep',
    `with (__scope) return (async () => { ${keep.join('')}\n${body}\n})();`,
  );
  return {
    valueIsSpecified: !last || endsInExpression || last.type.endsWith('Declaration'),
    run: scope =>
      entry(scope, (name: string, get: () => unknown, set: (value: unknown) => void) =>
        Object.defineProperty(scope, name, { get, set, configurable: true }),
      ),
  };
}
