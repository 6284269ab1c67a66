// `jsHandle.jsonValue()`: the wrapper does the encoding.
export default function jsonValue(value: unknown): unknown {
  return value;
}
