// `jsHandle.getProperty(name)`.
export default function getProperty(object: Record<string, unknown>, name: string): unknown {
  return object[name];
}
