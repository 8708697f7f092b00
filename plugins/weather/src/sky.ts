import type { TileIcon } from 'steward-host/plugin';

export interface Sky {
  words: string;
  icon: TileIcon;
}

/** By the WMO's weather codes. */
const SKIES: [codes: number[], words: string, byDay: TileIcon, atNight?: TileIcon][] = [
  [[0], 'Clear', 'sun', 'moon-clear'],
  [[1], 'Mostly clear', 'sun', 'moon-clear'],
  [[2], 'Partly cloudy', 'partly-cloudy', 'moon-cloud'],
  [[3], 'Overcast', 'cloud'],
  [[45, 48], 'Fog', 'fog'],
  [[51, 53, 55], 'Drizzle', 'drizzle'],
  [[56, 57], 'Freezing drizzle', 'drizzle'],
  [[61], 'Light rain', 'rain'],
  [[63], 'Rain', 'rain'],
  [[65], 'Heavy rain', 'rain'],
  [[66, 67], 'Freezing rain', 'rain'],
  [[71, 77], 'Light snow', 'snow'],
  [[73], 'Snow', 'snow'],
  [[75], 'Heavy snow', 'snow'],
  [[80, 81], 'Showers', 'rain'],
  [[82], 'Heavy showers', 'rain'],
  [[85, 86], 'Snow showers', 'snow'],
  [[95], 'Thunderstorm', 'storm'],
  [[96, 99], 'Thunder and hail', 'storm'],
];

export function skyOf({ code, isDay = true }: { code: number | null; isDay?: boolean }): Sky {
  const sky = SKIES.find(([codes]) => code !== null && codes.includes(code));
  if (!sky) return { words: 'Unknown', icon: 'cloud' };
  const [, words, byDay, atNight = byDay] = sky;
  return { words, icon: isDay ? byDay : atNight };
}
