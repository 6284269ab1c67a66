// Passes on the exports of another module.
export * from './greeter';
export { default as Greeter } from './greeter';
export const PUNCTUATION = '!';
