// A list that forgets its oldest items, so that a page which floods us cannot fill the memory.

const MAX_CHARACTERS = 4_000_000;

export class Recent<T> {
  #items: { item: T; characters: number }[] = [];
  #characters = 0;

  constructor(private readonly limit: number) {}

  /** `characters` is about how much text the item holds. */
  add(item: T, characters: number): void {
    this.#items.push({ item, characters });
    this.#characters += characters;
    while (this.#items.length > this.limit || (this.#characters > MAX_CHARACTERS && this.#items.length > 1)) {
      this.#characters -= this.#items.shift()?.characters ?? 0;
    }
  }

  all(): T[] {
    return this.#items.map(({ item }) => item);
  }

  findLast(matches: (item: T) => boolean): T | undefined {
    return this.#items.findLast(({ item }) => matches(item))?.item;
  }

  clear(): void {
    this.#items = [];
    this.#characters = 0;
  }
}
