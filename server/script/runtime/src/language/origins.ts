// Turns a position in a translated entry back into one in the text that was pasted.
import { positionAt } from './syntax/tree';

type Position = ReturnType<typeof positionAt>;

/** Set while the latest entry is a translation. */
let translation: { text: string; origins: number[] } | undefined;

/** `origins` is absent for an entry that keeps its own lines. */
export function setOrigins(text: string, origins: number[] | undefined): void {
  translation = origins && { text, origins };
}

export function pastedPosition(position: Position): Position | undefined {
  if (!translation) return position;
  const origin = translation.origins[position.line - 1];
  return origin === undefined ? undefined : positionAt(translation.text, origin);
}
