// The ordered list of names and values behind `URLSearchParams` and `FormData`.

export abstract class EntryList<Value> {
  #entries: [string, Value][] = [];

  protected get _entries(): [string, Value][] {
    return this.#entries;
  }

  protected _replace(entries: [string, Value][]): void {
    this.#entries = entries;
  }

  protected abstract _toValue(value: unknown, fileName?: string): Value;
  protected _changed?(): void;

  #matcher(name: string, value?: unknown): (entry: [string, Value]) => boolean {
    return entry => entry[0] === String(name) && (value === undefined || entry[1] === String(value));
  }

  append(name: string, value: unknown, fileName?: string): void {
    this.#entries.push([String(name).toWellFormed(), this._toValue(value, fileName)]);
    this._changed?.();
  }

  set(name: string, value: unknown, fileName?: string): void {
    const isNamed = this.#matcher(name);
    const first = this.#entries.find(isNamed);
    if (!first) return this.append(name, value, fileName);
    first[1] = this._toValue(value, fileName);
    this.#entries = this.#entries.filter(entry => entry === first || !isNamed(entry));
    this._changed?.();
  }

  delete(name: string, value?: unknown): void {
    const matches = this.#matcher(name, value);
    this.#entries = this.#entries.filter(entry => !matches(entry));
    this._changed?.();
  }

  has(name: string, value?: unknown): boolean {
    return this.#entries.some(this.#matcher(name, value));
  }

  get(name: string): Value | null {
    return this.#entries.find(this.#matcher(name))?.[1] ?? null;
  }

  getAll(name: string): Value[] {
    return this.#entries.filter(this.#matcher(name)).map(([, value]) => value);
  }

  forEach(callback: (value: Value, name: string, list: this) => void, thisArg?: unknown): void {
    for (const [name, value] of this) callback.call(thisArg, value, name, this);
  }

  *entries(): Generator<[string, Value]> {
    for (let i = 0, entry; (entry = this.#entries[i]); i++) yield [entry[0], entry[1]];
  }

  *keys(): Generator<string> {
    for (const [name] of this) yield name;
  }

  *values(): Generator<Value> {
    for (const [, value] of this) yield value;
  }

  [Symbol.iterator](): Generator<[string, Value]> {
    return this.entries();
  }
}
