import type { HomeContribution, WidgetBody, WidgetDefinition, WidgetPlace } from 'steward-host/plugin';
import { type Outlook, outlookAt } from './outlook.js';
import { NO_PLACE, placesOf } from './places.js';
import { hourRow } from './rows.js';
import { skyOf } from './sky.js';

/** Shared, so that the glance steps aside while the widget is on Home. */
const ID = 'weather.now';

interface Chosen {
  place: WidgetPlace | null;
  ahead: 'hours' | 'days';
  time: '12h' | '24h' | null;
}

export const glance: HomeContribution = {
  id: ID,
  title: 'Weather',
  placement: 'glance',
  async produce({ steward }) {
    const [place] = await placesOf(steward);
    if (!place) return null;
    const { forecast, say } = await outlookAt(steward, place);
    const { icon, words } = skyOf(forecast.now);
    const text = `${say.degrees(forecast.now.temperature)} ${words}`;
    return { icon, text, link: { route: { page: 'forecast' } } };
  },
};

export const widget: WidgetDefinition = {
  id: ID,
  title: 'Weather',
  sizes: ['medium', 'small'],
  refreshSeconds: 900,
  link: { page: 'forecast' },
  settings: [
    { key: 'place', kind: 'place', label: 'Place', inTitle: true },
    {
      key: 'ahead',
      kind: 'select',
      label: 'Look ahead by',
      hint: 'For the wide size.',
      options: [
        { value: 'hours', label: 'Hours' },
        { value: 'days', label: 'Days' },
      ],
    },
    { key: 'time', kind: 'timeFormat', label: 'Times' },
  ],
  async produce({ steward }, { size, settings }) {
    const chosen = settings as Partial<Chosen>;
    const place = chosen.place ?? (await placesOf(steward))[0];
    if (!place) return { kind: 'text', icon: 'globe', text: NO_PLACE };
    const outlook = await outlookAt(steward, place, chosen.time);
    return size === 'small' ? figureOf(outlook) : stripOf(outlook, chosen.ahead);
  },
};

function figureOf({ forecast, days, hoursAhead, say }: Outlook): WidgetBody {
  const { icon, words } = skyOf(forecast.now);
  return {
    kind: 'stat',
    icon,
    value: say.degrees(forecast.now.temperature),
    caption: words,
    trend: { points: hoursAhead(12).flatMap(({ temperature }) => temperature ?? []) },
    foot: days[0] && say.range(days[0]),
  };
}

function stripOf({ forecast, days, hoursAhead, say }: Outlook, ahead?: Chosen['ahead']): WidgetBody {
  const { icon, words } = skyOf(forecast.now);
  const byDay = days.slice(1).map((day) => ({
    label: say.day(day.date),
    icon: skyOf(day).icon,
    value: say.degrees(day.high),
  }));
  const byHour = hoursAhead(13)
    .filter((_hour, index) => index > 0 && index % 2 === 0)
    .map((hour) => hourRow(hour, say))
    .map((row) => ({ label: row.time, icon: row.icon, value: row.degrees }));
  return {
    kind: 'strip',
    icon,
    value: say.degrees(forecast.now.temperature),
    caption: days[0] ? `${words} · ${say.range(days[0])}` : words,
    items: ahead === 'days' ? byDay : byHour,
  };
}
