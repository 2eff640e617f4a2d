// What a gzip file unpacks to (receipt §9). `gunzip` ignores rubbish after the last member, stops
// at padding between two, and checks parts of the header that the prose says not to.
import { crc32, inflateRawSync } from "node:zlib";

const MAGIC = Buffer.from([0x1f, 0x8b, 8]);
const FLAGS = { headerCrc: 2, extra: 4, name: 8, comment: 16 };
const TRAILER_BYTES = 8;

// The data of each member, or undefined for a file that does not unpack within the limit.
export function unpack(bytes, limit) {
  const contents = [];
  let room = limit;
  let rest = bytes;
  while (rest.length > 0) {
    const member = readMember(rest, room);
    if (!member) return undefined;
    contents.push(member.data);
    room -= member.data.length;
    const next = member.rest.findIndex((byte) => byte !== 0);
    rest = next < 0 ? [] : member.rest.subarray(next);
  }
  return contents;
}

function readMember(bytes, room) {
  const start = headerLength(bytes);
  const inflated = start && inflate(bytes.subarray(start), room);
  if (!inflated) return undefined;
  const { buffer: data, engine } = inflated;
  const trailer = bytes.subarray(start + engine.bytesWritten);
  const isWhole =
    data.length <= room &&
    trailer.length >= TRAILER_BYTES &&
    trailer.readUInt32LE(0) === crc32(data) &&
    trailer.readUInt32LE(4) === data.length;
  return isWhole ? { data, rest: trailer.subarray(TRAILER_BYTES) } : undefined;
}

function headerLength(bytes) {
  if (bytes.length < 12 || !bytes.subarray(0, MAGIC.length).equals(MAGIC)) return 0;
  const has = (flag) => (bytes[3] & flag) !== 0;
  let length = has(FLAGS.extra) ? 12 + bytes.readUInt16LE(10) : 10;
  for (const flag of [FLAGS.name, FLAGS.comment]) {
    if (has(flag)) length = bytes.indexOf(0, length) + 1;
    if (length === 0) return 0;
  }
  return has(FLAGS.headerCrc) ? length + 2 : length;
}

function inflate(bytes, room) {
  try {
    return inflateRawSync(bytes, { info: true, maxOutputLength: room + 1 });
  } catch (error) {
    if (error.code?.startsWith("Z_") || error.code === "ERR_BUFFER_TOO_LARGE") return undefined;
    throw error;
  }
}
