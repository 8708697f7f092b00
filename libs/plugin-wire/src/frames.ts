const MEBIBYTE = 1024 * 1024;
const HEADER_BYTES = 8;

/** Small, because parsed JSON takes many times the memory of its text. Bytes do not grow. */
const MAX_TEXT_BYTES = 16 * MEBIBYTE;
const MAX_BINARY_BYTES = 48 * MEBIBYTE;

/** On the wire: the two lengths as 32-bit big-endian numbers, and then the two parts. */
export interface Frame {
  text: Buffer;
  binary: Buffer;
}

/** The other side sent something that the protocol does not allow. */
export class ProtocolError extends Error {
  override readonly name = 'ProtocolError';
}

export function frameToBytes({ text, binary }: Frame): Buffer {
  if (!isWithinLimits(text.length, binary.length)) {
    throw new RangeError(
      `It is larger than the limit of ${MAX_BINARY_BYTES / MEBIBYTE} MiB of bytes ` +
        `and ${MAX_TEXT_BYTES / MEBIBYTE} MiB of other data.`,
    );
  }
  const header = Buffer.allocUnsafe(HEADER_BYTES);
  header.writeUInt32BE(text.length, 0);
  header.writeUInt32BE(binary.length, 4);
  return Buffer.concat([header, text, binary]);
}

/** Cuts a stream into frames, however it was chunked. It holds at most one frame, and copies a byte once. */
export class FrameReader {
  private textLength: number | undefined;
  /** The header, until it is whole. Then the body. */
  private part = Buffer.alloc(HEADER_BYTES);
  private filled = 0;

  *read(chunk: Buffer): Generator<Frame> {
    let offset = 0;
    while (offset < chunk.length) {
      const piece = chunk.subarray(offset, offset + this.part.length - this.filled);
      // Not `Buffer#copy`: in Node 26.15, V8 can abort the process if it deoptimises this loop during that call.
      this.part.set(piece, this.filled);
      offset += piece.length;
      this.filled += piece.length;
      if (this.filled < this.part.length) return;

      const { part, textLength } = this;
      if (textLength === undefined) {
        this.expectBody(part.readUInt32BE(0), part.readUInt32BE(4));
      } else {
        this.expect(HEADER_BYTES, undefined);
        yield { text: part.subarray(0, textLength), binary: part.subarray(textLength) };
      }
    }
  }

  private expectBody(textLength: number, binaryLength: number): void {
    if (textLength === 0 || !isWithinLimits(textLength, binaryLength)) {
      throw new ProtocolError('It sent bytes that are not a frame');
    }
    this.expect(textLength + binaryLength, textLength);
  }

  private expect(length: number, textLength: number | undefined): void {
    this.part = Buffer.allocUnsafe(length);
    this.filled = 0;
    this.textLength = textLength;
  }
}

function isWithinLimits(textLength: number, binaryLength: number): boolean {
  return textLength <= MAX_TEXT_BYTES && binaryLength <= MAX_BINARY_BYTES;
}
