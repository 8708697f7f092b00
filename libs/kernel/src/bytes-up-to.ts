/** A response's body. It throws as soon as that passes the limit, and reads no further. */
export async function bytesUpTo(kibibytes: number, { body }: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body ?? []) {
    length += chunk.length;
    if (length > kibibytes * 1024) throw new Error(`it is over ${kibibytes} KiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
