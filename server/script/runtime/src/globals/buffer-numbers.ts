// The `readUInt32BE`, `writeDoubleLE` and like methods of `Buffer`.

/** Node's name, `DataView`'s name and the size in bytes. */
const NUMBER_TYPES = [
  ['Int8', 'Int8', 1],
  ['UInt8', 'Uint8', 1],
  ['Int16', 'Int16', 2],
  ['UInt16', 'Uint16', 2],
  ['Int32', 'Int32', 4],
  ['UInt32', 'Uint32', 4],
  ['Float', 'Float32', 4],
  ['Double', 'Float64', 8],
  ['BigInt64', 'BigInt64', 8],
  ['BigUInt64', 'BigUint64', 8],
] as const;

function viewAt(bytes: Uint8Array, offset: number, size: number): DataView {
  const last = bytes.length - size;
  if (!Number.isInteger(offset) || offset < 0 || offset > last)
    throw new RangeError(`The value of "offset" is out of range. It must be >= 0 and <= ${last}. Received ${offset}`);
  return new DataView(bytes.buffer, bytes.byteOffset + offset, size);
}

export function addNumberAccessors(prototype: object): void {
  for (const [nodeName, viewName, size] of NUMBER_TYPES) {
    for (const order of size === 1 ? [''] : ['BE', 'LE']) {
      const methods = {
        read(this: Uint8Array, offset = 0) {
          return viewAt(this, offset, size)[`get${viewName}`](0, order === 'LE');
        },
        write(this: Uint8Array, value: never, offset = 0) {
          viewAt(this, offset, size)[`set${viewName}`](0, value, order === 'LE');
          return offset + size;
        },
      };
      for (const name of [nodeName, nodeName.replace('UInt', 'Uint')])
        Object.assign(prototype, { [`read${name}${order}`]: methods.read, [`write${name}${order}`]: methods.write });
    }
  }
}
