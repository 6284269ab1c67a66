// The headers of programs for other systems, with no code: all that scripts/release reads of a cross-built binary.

/** A 64-bit Mach-O executable that needs this version of macOS. */
export function macosArm64Header(major: number, minor: number): Buffer {
  const version = (major << 16) | (minor << 8);
  const header = { magic: 0xfeedfacf, cpu: 0x0100000c, subtype: 0, type: 2, commands: 1, size: 24, flags: 0, spare: 0 };
  const buildVersion = { command: 0x32, size: 24, platform: 1, minimum: version, sdk: version, tools: 0 };
  const file = Buffer.alloc(1024);
  [...Object.values(header), ...Object.values(buildVersion)].forEach((word, index) =>
    file.writeUInt32LE(word, index * 4),
  );
  return file;
}

/** A PE32+ executable. */
export function windowsX64Header(): Buffer {
  const start = 0x40;
  const file = Buffer.alloc(1024);
  file.write('MZ');
  file.writeUInt32LE(start, 0x3c);
  file.write('PE', start);
  file.writeUInt16LE(0x8664, start + 4); // Machine
  file.writeUInt16LE(240, start + 20); // SizeOfOptionalHeader
  file.writeUInt16LE(0x20b, start + 24); // Magic
  return file;
}
