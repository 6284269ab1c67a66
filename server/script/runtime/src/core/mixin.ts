// The constraint on a class that a mixin extends.

// TypeScript accepts no other parameter type for a mixin's constructor.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Extendable<T> = abstract new (...args: any[]) => T;
