// Collects what cannot be rewritten, so that every problem is given and not only the first.
import type { Node } from '@babel/types';
import type { Problem } from './generated';
import { stepOf } from './syntax/tree';

/** `line` is within the step's code. */
export type PlacedProblem = Problem & { line?: number };

export class Refusal extends Error {
  constructor(
    message: string,
    readonly line?: number,
    readonly step?: number,
  ) {
    super(message);
  }

  static at(node: Node, message: string): Refusal {
    return new Refusal(message, node.loc?.start.line, stepOf(node).index);
  }
}

export class Problems {
  readonly #all: PlacedProblem[] = [];

  get isEmpty(): boolean {
    return this.#all.length === 0;
  }

  add({ message, line, step }: Refusal, fallbackStep?: number): void {
    const problem = { step: step ?? fallbackStep, line, message };
    if (!this.#all.some(each => each.step === problem.step && each.line === line && each.message === message))
      this.#all.push(problem);
  }

  /** Gives undefined if `work` is refused. */
  attempt<T>(step: number | undefined, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.add(error, step);
      return undefined;
    }
  }

  inOrder(): PlacedProblem[] {
    return this.#all.toSorted((a, b) => (a.step ?? -1) - (b.step ?? -1) || (a.line ?? 0) - (b.line ?? 0));
  }
}
