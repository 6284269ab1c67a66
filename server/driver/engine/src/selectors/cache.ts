// Memoisation that lasts for one synchronous query, so that it can never go stale.

/** How to empty each cache that the running query has filled. */
const filled: (() => void)[] = [];
let depth = 0;

/** Shares styles, names and texts among the queries in `work`, which must not change the page. */
export function withQueryCache<T>(work: () => T): T {
  depth++;
  try {
    return work();
  } finally {
    if (--depth === 0) {
      while (filled.length > 0) filled.pop()?.();
      lastElement = undefined;
      lastRecord = [];
    }
  }
}

/** Remembers the results of `compute` until the running query ends. It must not return `undefined`. */
export function perQuery<K, V extends NonNullable<unknown> | null>(compute: (key: K) => V): (key: K) => V {
  // A small query asks most caches for one key, and a map would cost it more than the result does.
  let firstKey: K | undefined;
  let firstValue: V | undefined;
  let others: Map<K, V> | undefined;
  const empty = () => (firstKey = firstValue = others = undefined);
  return key => {
    let value = key === firstKey ? firstValue : others?.get(key);
    if (value !== undefined) return value;
    value = compute(key);
    if (depth === 0) return value;
    if (firstValue !== undefined) (others ??= new Map()).set(key, value);
    else {
      firstKey = key;
      firstValue = value;
      filled.push(empty);
    }
    return value;
  };
}

let slotCount = 0;
const recordOf = perQuery<Element, unknown[]>(() => new Array<unknown>(slotCount));
let lastElement: Element | undefined;
let lastRecord: unknown[] = [];

/**
 * `perQuery` for what is asked of most elements. An element's answers share one record, so a run of questions about it
 * costs one look-up.
 */
export function perElement<V extends NonNullable<unknown> | null>(
  compute: (element: Element) => V,
): (element: Element) => V {
  const slot = slotCount++;
  return element => {
    if (depth === 0) return compute(element);
    if (element !== lastElement) {
      lastRecord = recordOf(element);
      lastElement = element;
    }
    const record = lastRecord;
    if (record[slot] === undefined) record[slot] = compute(element);
    return record[slot] as V;
  };
}

/**
 * An index of the whole document, which pays only in a large query. Callers report the work that they would
 * do without it, and get `undefined` until the total passes the price of building it. That is `basePrice` and
 * a `surcharge` that depends on the page, which a small query never has to work out.
 */
export function onceWorthwhile<T>(
  basePrice: number,
  build: () => T,
  surcharge = () => 0,
): (work: number) => T | undefined {
  const account = perQuery<null, { work: number; price?: number; index?: { value: T } }>(() => ({ work: 0 }));
  return work => {
    const state = account(null);
    state.work += work;
    if (state.work <= basePrice || state.work <= (state.price ??= basePrice + surcharge())) return undefined;
    return (state.index ??= { value: build() }).value;
  };
}
