import type { Sharp } from 'sharp';
import { messageOf } from '#libs/kernel';
import { ASSET_SIZES, AssetRefusal } from '#libs/plugin-sdk';

/** A few kilobytes can unpack to gigabytes of pixels. */
const MAX_SIDE = 4_096;
const MAX_ICON_PIXELS = 4 * 256 * 256;
const CLEAR = { r: 0, g: 0, b: 0, alpha: 0 };

const SIGNATURES = { png: '89504e47', jpeg: 'ffd8ff', gif: '47494638', ico: '00000100' };
const ICO = { countAt: 4, firstEntryAt: 6, entryBytes: 16, offsetInEntry: 12 };

/** The picture as PNGs of the two sizes, fitted and centred. Nothing else of the given bytes is in them. */
export async function redraw(bytes: Buffer): Promise<{ small: Buffer; large: Buffer }> {
  const [smallSide, largeSide] = ASSET_SIZES;
  try {
    const large = await fitted(await decode(bytes), largeSide);
    return { large, small: await fitted(await decode(large), smallSide) };
  } catch (error) {
    if (error instanceof AssetRefusal) throw error;
    throw new AssetRefusal(`The image could not be read: ${messageOf(error).split('\n')[0]}`);
  }
}

function fitted(picture: Sharp, side: number): Promise<Buffer> {
  return picture.resize(side, side, { fit: 'contain', background: CLEAR }).png().toBuffer();
}

/** sharp reads many more formats, SVG among them. It is shown only bytes that begin as one of these do. */
async function decode(bytes: Buffer): Promise<Sharp> {
  const format = formatOf(bytes);
  if (!format) throw new AssetRefusal('The bytes are not a PNG, JPEG, GIF or ICO image.');
  const { default: sharp } = await import('sharp');
  if (format !== 'ico') return sharp(bytes, { limitInputPixels: MAX_SIDE ** 2, autoOrient: true });

  checkIconBitmaps(bytes);
  const { default: decodeIco } = await import('decode-ico');
  const [best] = decodeIco(bytes).toSorted((a, b) => b.width - a.width || b.bpp - a.bpp);
  if (!best) throw new AssetRefusal('The icon holds no picture.');
  if (best.type === 'png') return decode(Buffer.from(best.data));
  return sharp(best.data, { raw: { width: best.width, height: best.height, channels: 4 } });
}

function formatOf(bytes: Buffer): string | undefined {
  const start = bytes.toString('hex', 0, 4);
  return Object.entries(SIGNATURES).find(([, signature]) => start.startsWith(signature))?.[0];
}

/** The decoder unpacks every bitmap in an icon on the host's own thread, and thousands can share the same bytes. */
function checkIconBitmaps(icon: Buffer): void {
  let pixels = 0;
  for (let index = 0; index < icon.readUInt16LE(ICO.countAt); index++) {
    const start = icon.readUInt32LE(ICO.firstEntryAt + index * ICO.entryBytes + ICO.offsetInEntry);
    if (formatOf(icon.subarray(start)) === 'png') continue;
    // A side of 0 stands for the one in the icon's list, and the height counts the mask as well.
    const width = icon.readUInt32LE(start + 4) || 256;
    const height = Math.floor(icon.readUInt32LE(start + 8) / 2) || 256;
    pixels += width * height;
  }
  if (pixels > MAX_ICON_PIXELS) throw new AssetRefusal('The icon exceeds the pixel limit.');
}
