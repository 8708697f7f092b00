import type { Component, PageDescriptor } from 'steward-host/plugin';

const towns: Component[] = [
  {
    kind: 'form',
    fields: [
      {
        name: 'name',
        label: 'Town',
        type: 'text',
        required: true,
        hint: 'Add its region or country after a comma, as in Portland, Maine.',
      },
    ],
    submit: {
      tool: 'weather.add_town',
      label: 'Add town',
      busy: 'Looking it up…',
      done: { path: 'message' },
    },
  },
  {
    kind: 'list',
    query: { query: 'places' },
    rows: 'towns',
    key: 'id',
    item: {
      title: { path: 'label' },
      sub: { path: 'name' },
      to: { page: 'forecast', params: { place: { path: 'id' } } },
    },
    actions: [{ tool: 'weather.remove_town', label: 'Remove', args: { id: { row: 'id' } } }],
    empty: 'You have added no town.',
  },
];

const preferences: Component = {
  kind: 'form',
  title: 'Preferences',
  initial: { query: 'settings' },
  fields: [
    {
      name: 'units',
      label: 'Units',
      type: 'select',
      required: true,
      from: 'units',
      options: [
        { value: 'metric', label: '°C and km/h' },
        { value: 'imperial', label: '°F and mph' },
      ],
    },
    {
      name: 'server',
      label: 'Server',
      type: 'text',
      from: 'server',
      hint: 'Only for an Open-Meteo that you run yourself.',
    },
    {
      name: 'warns',
      label: 'Warn me of severe weather',
      type: 'checkbox',
      from: 'warns',
      hint: 'It is read from the forecast, and is no official warning.',
    },
  ],
  submit: { tool: 'weather.configure', label: 'Save', done: 'Saved.' },
};

export const settingsPage: PageDescriptor = {
  id: 'settings',
  title: 'Weather',
  place: 'settings',
  icon: 'sun',
  body: [
    {
      kind: 'section',
      title: 'Towns',
      note: 'They come after the places in your profile, which always have a forecast.',
      body: towns,
    },
    preferences,
  ],
};
