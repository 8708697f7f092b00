import { defineTool, type ViewDescriptor } from 'steward-host/plugin';
import { z } from 'zod';
import { forgetForecasts } from './forecast.js';
import { outlookAt } from './outlook.js';
import { addTown, placeNamed, removeTown } from './places.js';
import { placeName, reportOn, reportRequest } from './report.js';
import { saveSettings } from './settings.js';
import { skyOf } from './sky.js';

const forecast = defineTool({
  name: 'weather.forecast',
  description: 'The weather now, and each day for up to a week, with any severe weather that is coming.',
  tier: 'auto',
  input: reportRequest,
  execute: (request, { steward }) => reportOn(steward, request),
});

const hours = defineTool({
  name: 'weather.hours',
  description: 'Temperature, chance of rain and wind, hour by hour from now.',
  tier: 'auto',
  input: z.object({ place: placeName, hours: z.int().min(2).max(48).default(24) }),
  async execute(request, { steward }) {
    const place = await placeNamed(steward, request.place);
    const { hoursAhead, say } = await outlookAt(steward, place);
    return {
      place: place.name,
      measure: `${say.temperatureUnit} in ${place.name}`,
      windUnit: say.speedUnit,
      hours: hoursAhead(request.hours).map((hour) => ({
        time: `${say.day(say.dateOf(hour.at))} ${say.hour(hour.at)}`,
        sky: skyOf(hour).words,
        temperature: say.temperature(hour.temperature),
        rainChance: hour.rainChance,
        wind: say.speed(hour.wind),
      })),
    };
  },
});

const add = defineTool({
  name: 'weather.add_town',
  description: 'Adds a town to the forecast page.',
  tier: 'auto',
  ownerOnly: true,
  input: z.object({ name: z.string().trim().min(2).max(120) }),
  execute: async ({ name }, { steward }) => ({ message: `Added ${(await addTown(steward, name)).name}.` }),
});

const remove = defineTool({
  name: 'weather.remove_town',
  description: 'Takes a town off the forecast page.',
  tier: 'auto',
  ownerOnly: true,
  input: z.object({ id: z.string().max(40) }),
  execute: ({ id }, { steward }) => removeTown(steward, id),
});

const address = z.url({ protocol: /^https?$/, error: 'must start with https:// or http://' }).max(300);

const configure = defineTool({
  name: 'weather.configure',
  description: 'Sets the units, the warnings and the server.',
  tier: 'auto',
  ownerOnly: true,
  input: z.object({
    units: z.enum(['metric', 'imperial']),
    warns: z.boolean().default(true),
    server: z.union([address, z.literal('')]).nullish(),
  }),
  async execute({ units, warns, server }, { steward }) {
    await saveSettings(steward, { units, warns, server: server || null });
    forgetForecasts();
  },
});

export const tools = [forecast, hours, add, remove, configure];

export const views: ViewDescriptor[] = [
  {
    tool: forecast.name,
    title: 'Forecast',
    renderer: 'tiles',
    map: { items: 'days', icon: { path: 'icon' }, value: 'range', label: 'day', lines: ['sky', 'rain'] },
  },
  {
    tool: hours.name,
    title: 'Hour by hour',
    renderer: 'timeseries',
    map: {
      points: 'hours',
      x: 'time',
      y: 'temperature',
      unit: 'number',
      label: { path: 'measure' },
      mark: 'max',
    },
  },
];
