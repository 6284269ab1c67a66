// Takes the place of jest-util, which needs Node. The matchers that we use call nothing else of it.

export function pluralize(word: string, count: number): string {
  return `${count} ${word}${count === 1 ? '' : 's'}`;
}
