// Ties each name to its declaration. Steps share one scope, in which a name may be declared again.
import type * as t from '@babel/types';
import {
  childrenOf,
  closest,
  findOwn,
  functionAround,
  isFunction,
  isMember,
  methodOf,
  namesIn,
  ofType,
  parentOf,
  type ParsedStep,
  pathOf,
  uncast,
} from './tree';

export const FIXTURES = ['page', 'context', 'browser', 'request', 'playwright', 'browserName', 'baseURL'];
/** The console's other globals, which a file must import. */
export const LIBRARY_NAMES = ['test', 'expect', 'chromium', 'devices', 'selectors'];

export interface Binding {
  name: string;
  /** Absent for a fixture, and for the console's other globals. */
  declaration?: t.Identifier;
  /** Every mention but the declaration. */
  uses: t.Identifier[];
  /** The mentions that give it a new value. */
  writes: t.Identifier[];
  /** What the name meant until it was declared again. */
  replaces?: Binding;
}

type Scope = Map<string, Binding>;

/** Whether it is a function that Playwright sends to the page, where none of the test's names exist. */
export function runsInPage(node: t.Node): boolean {
  if (!isFunction(node)) return false;
  return /^(evaluate(All|Handle)?|\$\$?eval|waitForFunction|addInitScript)$/.test(methodOf(parentOf(node)) ?? '');
}

export const isPlaywrightModule = (name: string) => /^(@playwright\/test|playwright(\/test|-core)?)$/.test(name);

/** Whether a function that may be called later reads or writes it. */
export function isCaptured({ declaration, uses }: Binding): boolean {
  const home = declaration && statementOf(declaration);
  const owner = home && (isFunction(home) && home.params.includes(declaration) ? home : functionAround(home));
  return uses.some(use => functionAround(use) !== owner && functionAround(use) !== home);
}

/** The declaration, function or clause that declares a name. */
export function statementOf(name: t.Identifier): t.Node | undefined {
  return closest(name, node => isFunction(node) || /Declaration$|^CatchClause$/.test(node.type));
}

function declaredBy(node: t.Node | null | undefined): t.Identifier[] {
  switch (node?.type) {
    case 'VariableDeclaration':
      return node.declarations.flatMap(each => namesIn(each.id));
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSInterfaceDeclaration':
    case 'TSTypeAliasDeclaration':
    case 'TSEnumDeclaration':
      return namesIn(node.id);
    case 'ImportDeclaration':
      return node.specifiers.map(each => each.local);
    case 'ExportNamedDeclaration':
      return declaredBy(node.declaration);
    default:
      return [];
  }
}

const isVar = (node: t.Node | undefined): node is t.VariableDeclaration =>
  node?.type === 'VariableDeclaration' && node.kind === 'var';

/** The names that `var` declares under `node`, outside any function within it. */
const varsIn = (node: t.Node) => (node.type === 'ExpressionStatement' ? [] : findOwn(node, isVar).flatMap(declaredBy));

const isBlockScope = ofType('BlockStatement', 'ForStatement', 'ForInStatement', 'ForOfStatement', 'SwitchStatement');
const isPatternPart = ofType('ObjectPattern', 'ArrayPattern', 'AssignmentPattern', 'ObjectProperty', 'RestElement');
const isHoisted = ofType(
  'FunctionDeclaration',
  'ImportDeclaration',
  'TSInterfaceDeclaration',
  'TSTypeAliasDeclaration',
);

/** The names that exist only inside `node`, if it opens a scope. */
function localsOf(node: t.Node): t.Identifier[] | undefined {
  if (isFunction(node)) {
    const own = node.type === 'FunctionExpression' ? namesIn(node.id) : [];
    return [...own, ...node.params.flatMap(namesIn), ...varsIn(node)];
  }
  if (node.type === 'CatchClause') return namesIn(node.param);
  if (!isBlockScope(node)) return undefined;
  const inside = node.type === 'SwitchStatement' ? node.cases.flatMap(each => each.consequent) : childrenOf(node);
  return inside.filter(each => !isVar(each)).flatMap(declaredBy);
}

function isMention(name: t.Identifier): boolean {
  const parent = parentOf(name) as t.Node & Record<string, unknown>;
  if (parent.key === name || parent.property === name) return Boolean(parent.computed);
  if (parent.type === 'TSQualifiedName') return parent.left === name;
  return parent.label !== name && parent.imported !== name;
}

function isWrite(name: t.Identifier): boolean {
  const writer = closest(name, node => !isPatternPart(node));
  if (writer?.type === 'UpdateExpression' || writer?.type === 'VariableDeclarator')
    return writer.type === 'UpdateExpression' || namesIn(writer.id).includes(name);
  const hasTarget =
    writer?.type === 'AssignmentExpression' || writer?.type === 'ForOfStatement' || writer?.type === 'ForInStatement';
  return hasTarget && namesIn(writer.left).includes(name);
}

/** Those of the latest `Scopes`. */
let bindings = new WeakMap<t.Node, Binding>();

export const bindingOf = (node: t.Node | undefined) => (node?.type === 'Identifier' ? bindings.get(node) : undefined);

/** `a.b.c`, if no step declares `a`. */
export function globalPath(node: t.Node | undefined): string | undefined {
  let root = node;
  while (isMember(root)) root = root.object;
  const binding = bindingOf(root);
  return !binding?.declaration || isImportedGlobal(binding) ? pathOf(node) : undefined;
}

/** As by `import { expect } from '@playwright/test'`. */
export function isImportedGlobal({ declaration, name }: Binding): boolean {
  const home = declaration && statementOf(declaration);
  return home?.type === 'ImportDeclaration' && isPlaywrightModule(home.source.value) && LIBRARY_NAMES.includes(name);
}

export const isEnvironmentRead = (node: t.Node) => isMember(node) && globalPath(node.object) === 'process.env';

/** The one value that a name ever has, if its declaration shows it. Any other node stands for itself. */
export function valueOf(node: t.Node): t.Node {
  const { declaration, writes } = bindingOf(uncast(node)) ?? {};
  const home = declaration && !writes?.length ? parentOf(declaration) : undefined;
  if (home?.type === 'FunctionDeclaration' && home.id === declaration) return home;
  return uncast(home?.type === 'VariableDeclarator' && home.init ? home.init : node);
}

export class Scopes {
  /** Everything in the shared scope, in the order of its declaration. */
  readonly shared: Binding[] = [...FIXTURES, ...LIBRARY_NAMES].map(name => ({ name, uses: [], writes: [] }));
  /** Every name that the steps mention. */
  readonly names = new Set<string>();
  readonly #top: Scope = new Map(this.shared.map(binding => [binding.name, binding]));
  /** A function runs later, so it may mention what is declared further on. */
  readonly #postponed = new Map<string, t.Identifier[]>();

  constructor(steps: ParsedStep[]) {
    bindings = new WeakMap();
    for (const { program } of steps) {
      program.body
        .filter(isHoisted)
        .flatMap(declaredBy)
        .forEach(name => this.#share(name));
      for (const statement of program.body) {
        if (!isHoisted(statement)) this.#declareIn(statement);
        else this.#visit(statement, [this.#top]);
      }
      this.#usePostponed();
    }
  }

  #postpone(mention: t.Identifier): void {
    const mentions = this.#postponed.get(mention.name) ?? [];
    mentions.push(mention);
    this.#postponed.set(mention.name, mentions);
  }

  #usePostponed(): void {
    for (const [name, mentions] of this.#postponed) {
      if (!this.#top.has(name)) continue;
      for (const mention of mentions) this.#use(mention, this.#top);
      this.#postponed.delete(name);
    }
  }

  #declareIn(statement: t.Statement): void {
    if (statement.type === 'VariableDeclaration') {
      // In `const total = total + 1` the value is that of the older name.
      for (const { id, init } of statement.declarations) {
        if (init) this.#visit(init, [this.#top]);
        namesIn(id).forEach(name => this.#share(name));
        this.#visit(id, [this.#top]);
      }
      return;
    }
    [...declaredBy(statement), ...varsIn(statement)].forEach(name => this.#share(name));
    this.#visit(statement, [this.#top]);
  }

  #share(name: t.Identifier): void {
    const replaces = this.#top.get(name.name);
    if (replaces?.declaration && isVar(statementOf(replaces.declaration)) && isVar(statementOf(name))) return;
    this.shared.push(Object.assign(this.#declare(name, this.#top), { replaces }));
  }

  #declare(declaration: t.Identifier, scope: Scope): Binding {
    const binding = { name: declaration.name, declaration, uses: [], writes: [] };
    scope.set(binding.name, binding);
    bindings.set(declaration, binding);
    return binding;
  }

  #use(name: t.Identifier, scope: Scope | undefined): void {
    const binding = scope?.get(name.name);
    if (!binding) return;
    bindings.set(name, binding);
    binding.uses.push(name);
    if (isWrite(name)) binding.writes.push(name);
  }

  #visit(node: t.Node, outer: Scope[]): void {
    let scopes = runsInPage(node) ? [] : outer;
    const locals = localsOf(node);
    if (locals) {
      const scope: Scope = new Map();
      for (const name of locals) if (!scope.has(name.name)) this.#declare(name, scope);
      scopes = [scope, ...scopes];
    }
    if (node.type === 'Identifier') this.names.add(node.name);
    if (node.type === 'Identifier' && isMention(node) && !bindings.has(node)) {
      const scope = scopes.find(each => each.has(node.name)) ?? scopes.at(-1);
      if (scope === this.#top && functionAround(node)) this.#postpone(node);
      else this.#use(node, scope);
    }
    for (const child of childrenOf(node)) this.#visit(child, scopes);
  }
}
