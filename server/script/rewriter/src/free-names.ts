// Hands out names that nothing else has.

const FIRST_NUMBER = 2;

export class FreeNames {
  readonly #taken: Set<string>;
  /** By stem, the lowest number that may be free. Without it, a name that each step declares takes quadratic time. */
  readonly #nextNumbers = new Map<string, number>();

  /** `avoided` may be asked for, but are never made by adding a number. */
  constructor(
    reserved: string[],
    private readonly avoided = new Set<string>(),
  ) {
    this.#taken = new Set(reserved);
  }

  /** `wanted`, or else that with the first number which makes it free. */
  take(wanted: string): string {
    const name = this.#taken.has(wanted) ? this.#numbered(/\d$/.test(wanted) ? `${wanted}_` : wanted) : wanted;
    this.#taken.add(name);
    return name;
  }

  reserve(name: string): string {
    this.#taken.add(name);
    return name;
  }

  release(name: string): void {
    this.#taken.delete(name);
    const stem = name.replace(/\d+$/, '');
    const number = Number(name.slice(stem.length));
    if (number >= FIRST_NUMBER && number < (this.#nextNumbers.get(stem) ?? 0)) this.#nextNumbers.set(stem, number);
  }

  #numbered(stem: string): string {
    let number = this.#nextNumbers.get(stem) ?? FIRST_NUMBER;
    while (this.#taken.has(stem + number) || this.avoided.has(stem + number)) number++;
    this.#nextNumbers.set(stem, number);
    return stem + number;
  }
}
