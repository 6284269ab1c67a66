// What the Leptos front end and the editor know of each other.

export interface EditorCallbacks {
  onRun(): void;
  /** Called for every change of the text, including one made by `setText` or by history. */
  onChange(text: string): void;
  /** The older (-1) or newer (1) entry to show, or undefined at the end of the history. */
  onHistory(direction: -1 | 1): string | undefined;
  onEscape(): void;
  /** Resolves to `Completions` as JSON. */
  complete(textBeforeCursor: string): Promise<string>;
}

export interface Completions {
  /** The UTF-16 offset where the text to replace starts. It ends at the cursor. */
  from: number;
  options: CompletionOption[];
}

export interface CompletionOption {
  label: string;
  detail?: string | null;
  kind: string;
  /** Inserted in place of the label; `$0` marks the cursor. */
  insert?: string | null;
}

export interface EditorHandle {
  setText(text: string): void;
  focus(): void;
  /** The text has been run, so a paste replaces it. */
  markRun(): void;
  /** Underlines a 1-based position until the next edit. */
  markError(line: number, column: number, message: string): void;
}
