import { crc32, deflateRawSync } from 'node:zlib';

const words = (...values) => Buffer.from(new Uint32Array(values).buffer);

/** One of OSV's archives. It is written here because npm's needs ZIP64, which fflate cannot write. */
export function osvArchive(records) {
  const [members, index] = [[], []];
  let offset = 0;
  for (const record of records) {
    const [name, data] = [Buffer.from(`${record.id}.json`), Buffer.from(JSON.stringify(record))];
    const packed = deflateRawSync(data, { level: 1 });
    const header = Buffer.concat([
      Buffer.from([20, 0, 0, 0, 8, 0, 0, 0, 33, 0]),
      words(crc32(data), packed.length, data.length, name.length),
    ]);
    members.push(Buffer.concat([words(0x04034b50), header, name, packed]));
    index.push(
      Buffer.concat([
        words(0x02014b50),
        Buffer.from([20, 0]),
        header,
        Buffer.alloc(10),
        words(offset),
        name,
      ]),
    );
    offset += members.at(-1).length;
  }
  const [directory, count] = [Buffer.concat(index), index.length];
  return Buffer.concat([
    Buffer.concat(members),
    directory,
    words(0x06064b50, 44, 0, 0x2d002d, 0, 0, count, 0, count, 0, directory.length, 0, offset, 0),
    words(0x07064b50, 0, offset + directory.length, 0, 1),
    words(0x06054b50, 0, 0xffffffff, 0xffffffff, 0xffffffff),
    Buffer.alloc(2),
  ]);
}
