// Finds the elements that a locator matches.
import type { Step } from '../steps';

export class SelectorError extends Error {}
export declare function queryAll(steps: Step[], root: Node): Element[];
export declare function withQueryCache<T>(work: () => T): T;
export declare function normalizeWhiteSpace(text: string): string;
