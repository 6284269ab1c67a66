// A module with every kind of export, in a cycle with the index.
import { PUNCTUATION } from '.';

export interface Named {
  name: string;
}

export enum Level {
  Low,
  High,
}

export let count = 0;
export const increase = () => count++;

export default class Greeter {
  constructor(private readonly user: Named) {}

  greet(): string {
    return `Hello, ${this.user.name}${PUNCTUATION}`;
  }
}
