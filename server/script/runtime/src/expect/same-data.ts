// Tells quickly that two values are the same plain data. Jest's own walk takes several times as long in QuickJS.

/** A cycle ends here. */
const MAX_DEPTH = 100;
const { getOwnPropertySymbols, getPrototypeOf, is, keys, prototype: OBJECT } = Object;
const ARRAY = Array.prototype;

type Fields = Record<string, unknown>;

/** True only if every kind of equality holds. False says nothing. */
export function isSameData(left: unknown, right: unknown, depth = 0): boolean {
  if (typeof left !== 'object' || typeof right !== 'object' || !left || !right) return is(left, right);
  const prototype = getPrototypeOf(left);
  if (depth > MAX_DEPTH || prototype !== getPrototypeOf(right)) return false;
  if (prototype === ARRAY ? (left as []).length !== (right as []).length : prototype !== OBJECT) return false;
  const names = keys(left);
  const otherNames = keys(right);
  if (names.length !== otherNames.length) return false;
  for (let index = 0; index < names.length; index++) {
    const name = names[index] as string;
    if (name !== otherNames[index] && !OBJECT.propertyIsEnumerable.call(right, name)) return false;
    const value = (left as Fields)[name];
    const other = (right as Fields)[name];
    // Zero has two signs, which `===` cannot tell apart.
    if ((value !== other || value === 0) && !isSameData(value, other, depth + 1)) return false;
  }
  return getOwnPropertySymbols(left).length + getOwnPropertySymbols(right).length === 0;
}
