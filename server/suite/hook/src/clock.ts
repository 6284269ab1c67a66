// The time of day, as Footlight has it too.

/** In milliseconds since 1970. It is taken before a test can put a fake clock in its place. */
export const now = Date.now;
