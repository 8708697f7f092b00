import { expect } from '@jest/globals';
import type { TestServer } from './test-server.js';
import { startWebSite } from './web-site.js';

const HOUR = 3_600;
const ZONE = 'Europe/Lisbon';

const TOWNS = [
  { id: 1, name: 'Porto', admin1: 'Porto', country: 'Portugal', latitude: 41.14961, longitude: -8.61099 },
  { id: 2, name: 'Porto', admin1: 'Piauí', country: 'Brazil', latitude: -3.89333, longitude: -42.71 },
  { id: 3, name: 'Évora', admin1: 'Évora', country: 'Portugal', latitude: 38.56667, longitude: -7.9 },
];

type Series = (index: number) => number | null;

const wave =
  (middle: number, swing: number): Series =>
  (hour) =>
    middle - swing * Math.cos(((hour - 3) / 12) * Math.PI);
const isDay: Series = (hour) => Number(hour % 24 >= 7 && hour % 24 < 19);

/** Open-Meteo on loopback. It answers only the variables that are asked for, at one offset for the whole week. */
export async function startOpenMeteo(now: () => Date) {
  const site = await startWebSite();
  const service = { site, hourly: {} as Record<string, Series>, adopt };

  function forecast(params: URLSearchParams) {
    const offset = now().toLocaleString('en', { timeZone: ZONE, timeZoneName: 'shortOffset' }).endsWith('+1')
      ? HOUR
      : 0;
    const start = Date.parse(now().toLocaleDateString('en-CA', { timeZone: ZONE })) / 1000 - offset;
    const hourly: Record<string, Series> = {
      time: (hour) => start + hour * HOUR,
      weather_code: (hour) => [0, 2, 3, 61, 2, 0, 1][Math.floor(hour / 5) % 7]!,
      is_day: isDay,
      temperature_2m: wave(14, 5),
      apparent_temperature: wave(12, 5),
      relative_humidity_2m: () => 71,
      precipitation_probability: (hour) => (hour * 7) % 60,
      precipitation: () => 0,
      snowfall: () => 0,
      wind_speed_10m: wave(16, 8),
      wind_gusts_10m: wave(30, 10),
      ...service.hourly,
    };
    const daily: Record<string, Series> = {
      time: (day) => start + day * 24 * HOUR,
      weather_code: (day) => [2, 61, 95, 3, 0, 0, 45][day]!,
      temperature_2m_max: (day) => 19 + (day % 3),
      temperature_2m_min: (day) => 9 - (day % 2),
      precipitation_probability_max: (day) => [20, 80, 90, 35, 0, 5, null][day] ?? null,
      sunrise: (day) => start + (day * 24 + 7.5) * HOUR,
      sunset: (day) => start + (day * 24 + 18.75) * HOUR,
    };
    const block = (name: string, valueOf: (variable: string) => unknown) =>
      Object.fromEntries(
        ['time', ...params.get(name)!.split(',')].map((variable) => [variable, valueOf(variable)]),
      );
    const run = (length: number, series: Series) => Array.from({ length }, (_, index) => series(index));
    const thisHour = Math.floor((now().getTime() / 1000 - start) / HOUR);
    return {
      timezone: ZONE,
      utc_offset_seconds: offset,
      current: block('current', (variable) => hourly[variable]!(thisHour)),
      hourly: block('hourly', (variable) => run(168, hourly[variable]!)),
      daily: block('daily', (variable) => run(7, daily[variable]!)),
    };
  }

  site.answer = (response, { url }) => {
    const { pathname, searchParams } = new URL(url!, site.url);
    if (pathname === '/v1/forecast') return response.end(JSON.stringify(forecast(searchParams)));
    const results = TOWNS.filter(({ name }) => name === searchParams.get('name'));
    return response.end(JSON.stringify(results.length > 0 ? { results } : {}));
  };

  /** Points the installed plugin at this service. Do it before it has a place, so that it asks no other. */
  async function adopt({ api }: Pick<TestServer, 'api'>, units = 'metric') {
    await api.post('/api/plugins/weather/allowed').send({ address: site.address });
    const args = { units, server: site.url };
    expect((await api.post('/api/tools/weather.configure/call').send({ args })).body.ok).toBe(true);
  }

  return service;
}
