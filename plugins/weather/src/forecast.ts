import { isTimeZone, type StewardHost } from 'steward-host/plugin';
import { z } from 'zod';
import { askOpenMeteo } from './open-meteo.js';

const KEPT_MS = 10 * 60_000;
const HOUR_MS = 3_600_000;

export interface Position {
  latitude: number;
  longitude: number;
}

/** A model can lack a value for any hour. */
type Reading = number | null;

/** Everything here is metric: °C, km/h, mm of rain and cm of snow. */
export interface Hour {
  at: Date;
  code: Reading;
  isDay: boolean;
  temperature: Reading;
  rainChance: Reading;
  rain: Reading;
  snow: Reading;
  wind: Reading;
  gusts: Reading;
}

export interface Day {
  date: string;
  code: Reading;
  high: Reading;
  low: Reading;
  rainChance: Reading;
  sunrise: Date | null;
  sunset: Date | null;
}

export interface Forecast {
  zone: string;
  now: Pick<Hour, 'code' | 'isDay' | 'temperature' | 'wind'> & { feelsLike: Reading; humidity: Reading };
  hours: Hour[];
  days: Day[];
}

const reading = z.number().nullable();
const readings = z.array(reading).max(400);
const times = z.array(z.number()).min(1).max(400);

const current = z.object({
  weather_code: reading,
  is_day: reading,
  temperature_2m: reading,
  apparent_temperature: reading,
  relative_humidity_2m: reading,
  wind_speed_10m: reading,
});
const hourly = z.object({
  weather_code: readings,
  is_day: readings,
  temperature_2m: readings,
  precipitation_probability: readings,
  precipitation: readings,
  snowfall: readings,
  wind_speed_10m: readings,
  wind_gusts_10m: readings,
});
const daily = z.object({
  weather_code: readings,
  temperature_2m_max: readings,
  temperature_2m_min: readings,
  precipitation_probability_max: readings,
  sunrise: readings,
  sunset: readings,
});
const answer = z.object({
  timezone: z.string().refine(isTimeZone),
  utc_offset_seconds: z.number(),
  current,
  hourly: hourly.extend({ time: times }),
  daily: daily.extend({ time: times }),
});

const kept = new Map<string, { forecast: Promise<Forecast>; until: number }>();

/** The page, the widget and the glance all ask at once, and share one request. */
export function forecastAt(host: StewardHost, position: Position): Promise<Forecast> {
  const now = host.clock.now().getTime();
  for (const [key, { until }] of kept) if (until <= now) kept.delete(key);

  // Two decimals are about a kilometre: as fine as any model, and no street address.
  const near = { latitude: position.latitude.toFixed(2), longitude: position.longitude.toFixed(2) };
  const key = `${near.latitude} ${near.longitude}`;
  const known = kept.get(key);
  if (known) return known.forecast;

  const forecast = fetchForecast(host, near);
  kept.set(key, { forecast, until: now + KEPT_MS });
  forecast.catch(() => kept.delete(key));
  return forecast;
}

export function forgetForecasts(): void {
  kept.clear();
}

/** From the hour that has begun. */
export function hoursAhead({ hours }: Forecast, now: Date, count: number): Hour[] {
  return hours.filter(({ at }) => at.getTime() > now.getTime() - HOUR_MS).slice(0, count);
}

async function fetchForecast(host: StewardHost, near: Record<string, string>): Promise<Forecast> {
  const params = {
    ...near,
    timezone: 'auto',
    // Open-Meteo writes local times at today's offset, so they are an hour out once the clocks change.
    timeformat: 'unixtime',
    forecast_days: '7',
    current: Object.keys(current.shape).join(),
    hourly: Object.keys(hourly.shape).join(),
    daily: Object.keys(daily.shape).join(),
  };
  return forecastOf(await askOpenMeteo(host, 'forecast', params, answer));
}

function forecastOf(given: z.infer<typeof answer>): Forecast {
  const { current: now, hourly: hours, daily: days } = given;
  // Where the sun does not rise or set, the time is zero.
  const instant = (seconds: Reading = null): Date | null => (seconds ? new Date(seconds * 1000) : null);
  return {
    zone: given.timezone,
    now: {
      code: now.weather_code,
      isDay: now.is_day !== 0,
      temperature: now.temperature_2m,
      feelsLike: now.apparent_temperature,
      humidity: now.relative_humidity_2m,
      wind: now.wind_speed_10m,
    },
    hours: hours.time.map((seconds, index) => ({
      at: new Date(seconds * 1000),
      code: hours.weather_code[index] ?? null,
      isDay: hours.is_day[index] !== 0,
      temperature: hours.temperature_2m[index] ?? null,
      rainChance: hours.precipitation_probability[index] ?? null,
      rain: hours.precipitation[index] ?? null,
      snow: hours.snowfall[index] ?? null,
      wind: hours.wind_speed_10m[index] ?? null,
      gusts: hours.wind_gusts_10m[index] ?? null,
    })),
    days: days.time.map((seconds, index) => ({
      date: new Date((seconds + given.utc_offset_seconds) * 1000).toISOString().slice(0, 10),
      code: days.weather_code[index] ?? null,
      high: days.temperature_2m_max[index] ?? null,
      low: days.temperature_2m_min[index] ?? null,
      rainChance: days.precipitation_probability_max[index] ?? null,
      sunrise: instant(days.sunrise[index]),
      sunset: instant(days.sunset[index]),
    })),
  };
}
