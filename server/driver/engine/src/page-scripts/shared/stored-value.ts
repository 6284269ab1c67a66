// IndexedDB keys and values as Playwright's storage-state files hold them, where JSON alone cannot.

type Fields = Record<string, unknown>;

const CONSTANTS = new Map<string, unknown>([
  ['undefined', undefined],
  ['null', null],
  ['NaN', NaN],
  ['Infinity', Infinity],
  ['-Infinity', -Infinity],
  ['-0', -0],
]);

const TYPED_ARRAYS = {
  i8: Int8Array,
  ui8: Uint8Array,
  ui8c: Uint8ClampedArray,
  i16: Int16Array,
  ui16: Uint16Array,
  i32: Int32Array,
  ui32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
  bi64: BigInt64Array,
  bui64: BigUint64Array,
};

function toBase64(buffer: ArrayBufferLike, offset?: number, length?: number): string {
  return btoa(Array.from(new Uint8Array(buffer, offset, length), byte => String.fromCharCode(byte)).join(''));
}

function fromBase64(text: string): ArrayBuffer {
  return Uint8Array.from(atob(text), character => character.charCodeAt(0)).buffer;
}

/** Whether it can go in the file as it is. */
export function isPlainJson(value: unknown, ancestors: unknown[] = []): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return true;
  if (typeof value !== 'object' || ancestors.includes(value)) return false;
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return false;
  const members: unknown[] = Array.isArray(value) ? Array.from(value) : Object.values(value);
  return members.every(member => isPlainJson(member, [...ancestors, value]));
}

/** `ids` numbers the containers from 1, in the order in which they are met. */
export function encodeStored(value: unknown, ids = new Map<unknown, number>()): unknown {
  for (const [name, constant] of CONSTANTS) if (Object.is(value, constant)) return { v: name };
  if (typeof value === 'bigint') return { bi: String(value) };
  if (typeof value !== 'object') return value;
  if (value instanceof Date) return { d: value.toJSON() };
  if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
  if (value instanceof Error) return { e: { n: value.name, m: value.message, s: value.stack } };
  if (value instanceof ArrayBuffer) return { ab: { b: toBase64(value) } };
  for (const [k, TypedArray] of Object.entries(TYPED_ARRAYS))
    if (value instanceof TypedArray)
      return { ta: { b: toBase64(value.buffer, value.byteOffset, value.byteLength), k } };

  if (ids.has(value)) return { ref: ids.get(value) };
  ids.set(value, ids.size + 1);
  const list = (tag: string, members: unknown[]) => [tag, ...members.map(member => encodeStored(member, ids))];
  if (Array.isArray(value)) return list('a', Array.from(value));
  if (value instanceof Set) return list('s', [...value]);
  return value instanceof Map ? list('m', [...value].flat()) : list('o', Object.entries(value as Fields).flat());
}

function decodeContainer(tag: unknown, members: unknown[], id: number, byId: Map<number, unknown>): unknown {
  const container = tag === 'a' ? [] : tag === 's' ? new Set() : tag === 'm' ? new Map() : {};
  byId.set(id, container);
  const items = members.map(member => decodeStored(member, byId));
  items.forEach((item, index) => {
    if (Array.isArray(container)) container.push(item);
    else if (container instanceof Set) container.add(item);
    else if (index % 2 === 1) return;
    else if (container instanceof Map) container.set(item, items[index + 1]);
    else if (item !== '__proto__') Reflect.set(container, String(item), items[index + 1]);
  });
  return container;
}

interface Encoded {
  v?: string;
  bi?: string;
  d?: string;
  r?: { p: string; f: string };
  e?: { n: string; m: string; s: string };
  ab?: { b: string };
  ta?: { b: string; k: keyof typeof TYPED_ARRAYS };
  ref?: number;
  /** Files from older versions of Playwright write arrays and objects this way. */
  a?: unknown[];
  o?: { k: string; v: unknown }[];
  id?: number;
}

export function decodeStored(encoded: unknown, byId = new Map<number, unknown>()): unknown {
  if (typeof encoded !== 'object' || encoded === null) return encoded;
  if (Array.isArray(encoded)) return decodeContainer(encoded[0], encoded.slice(1), byId.size + 1, byId);
  const { v, bi, d, r, e, ab, ta, ref, a, o, id = 0 } = encoded as Encoded;
  if (v) return CONSTANTS.get(v);
  if (bi) return BigInt(bi);
  if (d !== undefined) return new Date(d ?? NaN);
  if (r) return new RegExp(r.p, r.f);
  if (e) return Object.assign(new Error(e.m), { name: e.n, stack: e.s });
  if (ab) return fromBase64(ab.b);
  if (ta) return new TYPED_ARRAYS[ta.k](fromBase64(ta.b));
  if (ref) return byId.get(ref);
  if (a) return decodeContainer('a', a, id, byId);
  return decodeContainer('o', o?.flatMap(field => [field.k, field.v]) ?? [], id, byId);
}
