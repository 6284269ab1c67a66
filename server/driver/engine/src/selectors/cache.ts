// Memoisation that lasts for one synchronous query, so that it can never go stale.

const filled: Map<unknown, unknown>[] = [];
let depth = 0;

/** Shares styles, names and texts among the queries in `work`, which must not change the page. */
export function withQueryCache<T>(work: () => T): T {
  depth++;
  try {
    return work();
  } finally {
    if (--depth === 0) for (const cache of filled.splice(0)) cache.clear();
  }
}

/** Remembers the results of `compute` until the running query ends. It must not return `undefined`. */
export function perQuery<K, V extends NonNullable<unknown> | null>(compute: (key: K) => V): (key: K) => V {
  const cache = new Map<K, V>();
  return key => {
    let value = cache.get(key);
    if (value === undefined) {
      value = compute(key);
      if (depth === 0) return value;
      if (cache.size === 0) filled.push(cache);
      cache.set(key, value);
    }
    return value;
  };
}

/**
 * An index of the whole document, which pays only in a large query. Callers report the work that they would
 * do without it, and get `undefined` until the total passes the `price` of building it.
 */
export function onceWorthwhile<T>(price: () => number, build: () => T): (work: number) => T | undefined {
  const account = perQuery<null, { owed: number; index?: { value: T } }>(() => ({ owed: price() }));
  return work => {
    const state = account(null);
    state.owed -= work;
    if (state.owed < 0) state.index ??= { value: build() };
    return state.index?.value;
  };
}
