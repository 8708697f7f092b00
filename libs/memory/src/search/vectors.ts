/** A vector as it is stored. */
export interface StoredVector {
  /** One bit for each dimension, as a Postgres literal. Counting those that differ is a quick, rough distance. */
  signs: string;
  /** Scaled to length 1, as little-endian 32-bit floats. */
  bytes: Buffer;
}

const WIDTH = Float32Array.BYTES_PER_ELEMENT;

export function storedVector(values: number[]): StoredVector {
  const length = Math.hypot(...values);
  const bytes = Buffer.alloc(values.length * WIDTH);
  for (const [index, value] of values.entries()) bytes.writeFloatLE(value / length, index * WIDTH);
  return { signs: values.map((value) => (value > 0 ? '1' : '0')).join(''), bytes };
}

export function cosine(a: Buffer, b: Buffer): number {
  const left = new DataView(a.buffer, a.byteOffset, a.length);
  const right = new DataView(b.buffer, b.byteOffset, b.length);
  let sum = 0;
  for (let at = 0; at < a.length; at += WIDTH) sum += left.getFloat32(at, true) * right.getFloat32(at, true);
  return sum;
}
