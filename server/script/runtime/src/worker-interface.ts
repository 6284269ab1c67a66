// What the runtime and the Rust of its worker (`script/src/worker/`) call on each other. Messages are in generated.ts.

/** `globalThis.__native` when the bundle starts. The bundle must take it and delete it. */
export interface Native {
  /** Sends one `ToHost` message as JSON, with the body of a call. */
  send(message: string, body: Uint8Array | undefined): void;
  /** Monotonic milliseconds. */
  now(): number;
  /** Steps as JSON, to `getByRole('button', { name: 'Save' })`. With a language, it starts from `page` as in a test. */
  printLocator(steps: string, language?: 'javascript' | 'python' | 'java' | 'csharp'): string;
  /** Adds the filters of `locateOnlyVisible`. It takes and gives the JSON of steps. */
  onlyVisible(steps: string): string;
  /** Whether it is valid TypeScript. The text must be well formed. */
  parses(code: string): boolean;
  /** `UrlParts` as JSON, or undefined if it is no URL. */
  parseUrl(url: string, base: string | undefined): string | undefined;
  /** YAML as JSON text, with every scalar a string or null. Undefined for what is malformed or unusual. */
  parseYaml(text: string): string | undefined;
  /** Takes the options of `Intl.Collator` and a `locale`, as JSON. Throws a RangeError for a bad one. */
  collator(options: string): (left: unknown, right: unknown) => number;
  /** Applies a WHATWG setter, such as `pathname`, and gives `UrlParts` as JSON. */
  updateUrl(href: string, part: string, value: string): string;
  /** The text must be well formed. */
  encodeUtf8(text: string): Uint8Array;
  decodeUtf8(bytes: Uint8Array): string;
  /** The line and column in the user's own text of the innermost entry frame in a stack, as JSON `{ line, column }`. */
  locate(stack: string): string | undefined;
  /** Throws a SyntaxError whose message has the file, line and column. `dependencies` holds every literal specifier. */
  compileModule(path: string, source: string): { body: ModuleFunction; dependencies: string[] };
  /** `Place[]` as JSON: the frames of a stack that are in modules, mapped to their source. */
  frames(stack: string): string;
  /** Evaluates the bundle of `expect/jest.ts`, and gives its completion value. */
  loadJest(): unknown;
}

export interface Place {
  file: string;
  line: number;
  column: number;
}

/**
 * A module, compiled. Its body runs in strict mode inside `with (scope)`, where it finds its imports, `require`,
 * `module`, `exports`, `__dirname`, `__filename`, `$importMeta`, and `$load_` for a dynamic import.
 */
export type ModuleFunction = (scope: object, link: Link) => void;

/** Called before a module's body: `export` first, then the others in the order of the source. */
export interface Link {
  export(name: string, get: () => unknown): void;
  /** An imported name of `*` stands for the namespace. */
  import(specifier: string, names: [local: string, imported: string][]): void;
  /** Null stands for `export *`. */
  reexport(specifier: string, names: [exported: string, imported: string][] | null): void;
}

export type UrlParts = Record<
  | 'href'
  | 'origin'
  | 'protocol'
  | 'username'
  | 'password'
  | 'host'
  | 'hostname'
  | 'port'
  | 'pathname'
  | 'search'
  | 'hash',
  string
>;

/**
 * `globalThis.__runtime` when the bundle ends. The host takes it and deletes it. After each call the host
 * drains the job queue, then calls `nextWake`.
 */
export interface Runtime {
  /** One `ToRuntime` message as JSON, with the body of a reply. */
  receive(message: string, body: Uint8Array | undefined): void;
  /** Called with each entry's text before it is compiled. Gives `Prepared` as JSON, unless it needs no change. */
  prepare(code: string, parses: boolean): string | undefined;
  /** Starts an entry, and sends `done` when it ends. `settings` is `EntrySettings` as JSON. */
  run(settings: string, entry: Entry): void;
  /** Starts a `Job`, given as JSON, as `run` starts an entry. */
  job(settings: string, job: string): void;
  /**
   * The host has ended the entry itself, for Stop or for computing too long. Its pending calls and its timers are
   * dropped and never settle, so that it cannot resume. No `done` is sent. Those of earlier entries live on.
   */
  abandon(entryId: number): void;
  /** Called when a promise is rejected with no handler, and again if it gets one later. */
  trackRejection(promise: unknown, reason: unknown, isHandled: boolean): void;
  /** Runs the first timer that is due, if any. */
  fireTimer(): void;
  /** When `fireTimer` is next needed, on the clock of `Native.now`. */
  nextWake(): number | undefined;
}

/**
 * An entry, compiled. It first calls `keep` for each top-level name, which must then be a global (until the declaration
 * has run, `get` throws; one that never runs leaves the name as it was). `load` stands for `import` and gives the module.
 * It resolves to `[value]` if it ends in an expression, which is not yet awaited, and to undefined otherwise.
 */
export type Entry = (
  keep: (name: string, get: () => unknown, set: (value: unknown) => void) => void,
  load: Load,
) => Promise<[unknown] | undefined>;

export interface Load {
  (specifier: string): unknown;
  /** Awaited first, by an entry that imports anything but Playwright. */
  prepare(specifiers: string[]): Promise<void>;
}
