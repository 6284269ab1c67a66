// The variables of one function while it is translated, and the block that its JavaScript is being written to.
import { isFinder } from '../api/members';
import { payloadOf, typeOf } from '../api/types';
import type { Environment } from '../environment';
import type { Dialect, Expression, Parameter, Statement, StatementOf } from '../syntax/tree';

export interface Variable {
  type?: string;
  /** Its keyword is loosened if the variable turns out to be assigned again, or to outlive its block. */
  declaration?: StatementOf<'declare'>;
  block?: Statement[];
  /** It holds the promise of a Python `with page.expect_…() as name`. */
  isPending?: boolean;
  /** It holds the text of a JavaScript function. */
  isScript?: boolean;
  /** Set for a function. */
  parameters?: Parameter[];
}

export interface Job {
  dialect: Dialect;
  environment: Environment;
  /** What cannot be translated becomes an `unknown` node, for text that is still being typed. */
  isTolerant: boolean;
}

const RESERVED =
  /^(arguments|case|catch|const|debugger|default|delete|do|enum|eval|export|extends|function|let|new|switch|this|throw|typeof|var|void)$/;

/** The name of a variable, changed only if JavaScript does not allow it. */
export function safeName(name: string): string {
  return RESERVED.test(name) ? `${name}_` : name;
}

export class Scope {
  readonly variables = new Map<string, Variable>();
  /** The blocks that are open, outermost first. */
  readonly #blocks: Statement[][] = [];

  constructor(
    readonly job: Job,
    readonly outer?: Scope,
  ) {}

  get dialect(): Dialect {
    return this.job.dialect;
  }

  get block(): Statement[] {
    return this.#blocks.at(-1) ?? [];
  }

  /** Collects what `write` emits. */
  collect(write: () => void): Statement[] {
    const block: Statement[] = [];
    this.#blocks.push(block);
    try {
      write();
    } finally {
      this.#blocks.pop();
    }
    return block;
  }

  emit(statement: Statement): void {
    this.block.push(statement);
  }

  isInSight({ block }: Variable): boolean {
    return !block || this.#blocks.includes(block);
  }

  find(name: string): Variable | undefined {
    const variable = this.variables.get(name);
    if (!variable) return this.outer?.find(name);
    // A Python variable belongs to its whole function.
    if (variable.declaration && this.dialect === 'Python' && !this.isInSight(variable)) {
      variable.declaration.keyword = 'var';
    }
    return variable;
  }

  isDefined(name: string): boolean {
    return this.find(name) !== undefined || this.job.environment.hasGlobal(name);
  }

  /** A name for a variable of the translation's own. */
  freshName(wanted: string): string {
    let name = wanted;
    for (let number = 2; this.find(name); number++) name = wanted + number;
    return name;
  }

  typeOf(node: Expression): string | undefined {
    return typeOf(node, name => {
      const variable = this.find(name);
      if (variable) return variable.type;
      if (this.job.environment.hasGlobal(name) && !isFinder(name)) return this.job.environment.typeOfGlobal(name);
      return this.job.environment.typeOfGlobal(name) ?? payloadOf(name);
    });
  }
}
