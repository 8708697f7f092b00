/** A place that the owner named in Settings → Profile. */
export interface OwnerPlace {
  /** Made from the first label that it had, such as `home`. It never changes. */
  id: string;
  /** What the owner calls it. */
  label: string;
  /** As the owner typed it. */
  address: string | null;
  /** The town or area, or the label when the owner gave none. */
  name: string;
  /** Degrees north, from -90 to 90. */
  latitude: number;
  /** Degrees east, from -180 to 180. */
  longitude: number;
  /** The IANA zone there, when the owner gave one. */
  timezone: string | null;
}

/** How the owner likes to read times and dates. Null leaves it to their language. */
export interface OwnerFormats {
  /** `2:30 PM` or `14:30`. */
  time: '12h' | '24h' | null;
  /** `Mon, Mar 9`, `Monday, 9 March` or `2026-03-09`. */
  date: 'short' | 'long' | 'iso' | null;
}
