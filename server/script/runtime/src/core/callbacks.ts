// Runs a snippet's callbacks, whose errors have no entry to fail, and reports those errors in the console.
import { pastedPosition } from '../language/origins';
import { native, send } from './native';
import { explain } from './explain';

const MAX_TEXT = 20_000;

export function printToConsole(level: string, text: string): void {
  const excess = text.length - MAX_TEXT;
  send({ type: 'console', level, text: excess > 0 ? `${text.slice(0, MAX_TEXT)}… ${excess} more characters` : text });
}

/** The line and column of the user's code that an error came from. */
export function positionOf(error: unknown): { line: number; column: number } | undefined {
  const stack = (error as { stack?: unknown } | null | undefined)?.stack;
  const position = typeof stack === 'string' ? native.locate(stack.toWellFormed()) : undefined;
  return position ? pastedPosition(JSON.parse(position)) : undefined;
}

/** `where` completes "Error in …": `a route handler`. */
export function reportError(where: string, error: unknown): void {
  const position = positionOf(error);
  printToConsole('error', `Error in ${where}${position ? ` (line ${position.line})` : ''}: ${explain(error)}`);
}

/** Calls it now. The promise, given if the callback gives one, never rejects. */
export function runCallback(where: string, callback: () => unknown): Promise<unknown> | undefined {
  try {
    const result = callback();
    if (result instanceof Promise) return result.catch(error => reportError(where, error));
  } catch (error) {
    reportError(where, error);
  }
  return undefined;
}
