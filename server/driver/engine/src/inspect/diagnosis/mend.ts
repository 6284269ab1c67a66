// What the parts of a diagnosis pass to one another.
import type { Demand, Preferences, Step } from '../../generated';
import { SelectorError } from '../../selectors';
import { find } from '../search';

export interface Situation extends Demand {
  root: Node;
  preferences: Preferences;
}

/** A guess at what some steps should have been. It has not been tried with the rest of the locator. */
export interface Mend {
  steps: Step[];
  /** From 0 to 1. */
  confidence: number;
  reason: string;
}

/** A locator that matches this element alone, or first if the call takes all. */
export interface Fix extends Mend {
  element: Element;
  /** The steps before they were narrowed down to the element. */
  mended: Step[];
  /** Whether another of their matches is as likely. */
  hasRival: boolean;
}

/** A guess may be malformed, and then it matches nothing. */
export function tryFind(steps: Step[], scope: Node): Element[] {
  try {
    return steps.length ? find(steps, scope) : [];
  } catch (error) {
    if (error instanceof SelectorError) return [];
    throw error;
  }
}

/** `getByRole` alone skips what is hidden. */
export function evenIfHidden(steps: Step[]): Step[] {
  return steps.map(step => {
    if (step.kind === 'role') return { ...step, includeHidden: true };
    return 'locator' in step && step.kind !== 'hasNot' ? { ...step, locator: evenIfHidden(step.locator) } : step;
  });
}

export const likeliest = <T extends Mend>(mends: T[], count: number): T[] =>
  mends.toSorted((a, b) => b.confidence - a.confidence).slice(0, count);
