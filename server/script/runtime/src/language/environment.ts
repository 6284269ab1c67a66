// What reading a text needs to know of the console that it is pasted into.

export interface Environment {
  /** Whether it is valid TypeScript. */
  parses(code: string): boolean;
  hasGlobal(name: string): boolean;
  /** In the terms of `Member.result`. */
  typeOfGlobal(name: string): string | undefined;
}
