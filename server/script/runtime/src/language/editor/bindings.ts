// The variables at one point of a text that has not run: its own declarations so far, over the console's.
import type { Page } from '../../api/page';
import { callbackType, itemOf, payloadOf, typeOf, typeOfBuiltIn } from '../api/types';
import { type Expression, type Node, type Statement } from '../syntax/tree';
import { environment, isDeclared, readGlobal, UNKNOWN } from './globals';
import { buildersAreIntact, interpret, splitCall, type Variables } from './interpret';

export type Visit = (node: Expression, bindings: Bindings) => void;

export class Bindings implements Variables {
  readonly #own: Map<string, { value: unknown; type: string | undefined }>;
  readonly #canInterpret: boolean;

  constructor(
    readonly page: Page | undefined,
    outer?: Bindings,
  ) {
    this.#own = new Map(outer ? outer.#own : []);
    this.#canInterpret = outer ? outer.#canInterpret : buildersAreIntact();
  }

  get names(): string[] {
    return [...this.#own.keys()];
  }

  valueOf(name: string): unknown {
    const own = this.#own.get(name);
    if (name === 'context' && !own && !isDeclared(name)) return this.page?._context ?? UNKNOWN;
    if (name !== 'page') return own ? own.value : readGlobal(name);
    // A test's fixture, or the page that a script opens, is the console's page too.
    if (own && own.value !== UNKNOWN) return own.value;
    const global = readGlobal(name);
    return global === UNKNOWN && !isDeclared(name) ? (this.page ?? UNKNOWN) : global;
  }

  interpret(node: Expression): unknown {
    return this.#canInterpret ? interpret(node, this) : UNKNOWN;
  }

  typeOf(node: Expression): string | undefined {
    return typeOf(node, name => (this.#own.has(name) ? this.#own.get(name)?.type : environment.typeOfGlobal(name)));
  }

  #bind(name: string, node: Expression | undefined, type = node && this.typeOf(node)): void {
    this.#own.set(name, { value: node ? this.interpret(node) : UNKNOWN, type });
  }

  /** Visits each statement's expression, and then takes in what the statement declares. */
  walk(statements: Statement[], visit: Visit): void {
    for (const statement of statements) {
      const node = statement.kind === 'each' ? statement.source : 'value' in statement ? statement.value : undefined;
      if (!node) continue;
      visit(node, this);
      const [name] = 'names' in statement ? statement.names : [];
      if (name && statement.kind === 'each') this.#bind(name, undefined, itemOf(this.typeOf(node)));
      else if (name) this.#bind(name, node);
      else if (node.kind === 'binary' && node.operator === '=' && node.left.kind === 'name')
        this.#bind(node.left.name, node.right);
    }
  }

  /** Walks a function's body. `call` is the call that it is an argument of. */
  enter({ parameters, body }: Node<'lambda'>, call: Node<'call'> | undefined, visit: Visit): void {
    const inner = new Bindings(this.page, this);
    const { name: method = '', receiver } = call ? splitCall(call) : {};
    const first = callbackType(receiver && this.typeOf(receiver), method, call?.args[0]);
    for (const [place, { name }] of parameters.entries()) {
      inner.#bind(name, undefined, (place === 0 ? first : undefined) ?? payloadOf(name) ?? typeOfBuiltIn(name));
    }
    if (Array.isArray(body)) inner.walk(body, visit);
    else visit(body, inner);
  }
}
