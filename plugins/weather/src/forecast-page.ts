import type { Component, PageDescriptor } from 'steward-host/plugin';

const place = { param: 'place' };

const forecast: Component[] = [
  {
    kind: 'hero',
    query: { query: 'now', params: { place } },
    icon: { path: 'icon' },
    value: 'degrees',
    title: 'headline',
    facts: [
      { label: 'Feels like', path: 'feelsLike' },
      { label: 'High and low', path: 'range' },
      { label: 'Wind', path: 'wind' },
      { label: 'Humidity', path: 'humidity' },
      { label: 'Sunrise', path: 'sunrise' },
      { label: 'Sunset', path: 'sunset' },
    ],
  },
  {
    kind: 'repeat',
    query: { query: 'now', params: { place } },
    rows: 'hazards',
    key: 'kind',
    body: [{ kind: 'notice', tone: 'warning', icon: 'alert', text: { path: 'text' } }],
  },
  {
    kind: 'tiles',
    query: { query: 'week', params: { place } },
    items: 'days',
    icon: { path: 'icon' },
    value: 'range',
    label: 'day',
    lines: ['rain'],
    layout: 'row',
    select: { param: 'day', key: 'date' },
  },
  {
    kind: 'series-panel',
    query: { query: 'hours', params: { place, day: { param: 'day' } } },
    points: 'hours',
    x: 'time',
    series: [
      { id: 'temperature', label: 'Temperature', y: 'temperature', kind: 'area', unit: 'temp' },
      { id: 'rain', label: 'Chance of rain', y: 'rainChance', kind: 'bars', unit: 'percent' },
      { id: 'wind', label: 'Wind', y: 'wind', kind: 'area', unit: 'speed' },
    ],
    tiles: { icon: { path: 'icon' }, value: 'degrees', label: 'time' },
    labelEvery: 3,
  },
];

export const forecastPage: PageDescriptor = {
  id: 'forecast',
  title: 'Weather',
  place: 'rail',
  icon: 'sun',
  data: { query: 'places' },
  actions: [{ kind: 'link', label: 'Towns and units', to: { page: 'settings' } }],
  body: [
    {
      kind: 'notice',
      when: { path: 'hasPlaces', equals: false },
      icon: 'globe',
      text: 'Say where you are, and the forecast appears here.',
      link: { label: 'Add a town', to: { page: 'settings' } },
    },
    {
      kind: 'tabs',
      when: { path: 'hasPlaces', equals: true },
      tabs: [{ id: 'forecast', label: 'Forecast', body: forecast }],
      pick: {
        param: 'place',
        label: 'Place',
        look: 'chips',
        optionsFrom: { query: { query: 'places' }, rows: 'places', value: 'id', label: 'label' },
      },
    },
    {
      kind: 'notice',
      look: 'quiet',
      text: 'Weather data by Open-Meteo, under CC BY 4.0.',
      link: { label: 'open-meteo.com', to: { href: { const: 'https://open-meteo.com/' } } },
    },
  ],
};
