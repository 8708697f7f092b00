import type { WidgetSettingDto } from '../../../server/src/home/widgets.dto.js';
import type { TownDto } from '../../../server/src/profile/places.dto.js';
import type { ApiClient } from '../api/api.client.js';
import { route } from '../api/route.js';
import { Failure } from '../failure.js';

const TOWN_PREFIX = 'town:';
const SWITCHES = new Map([
  ['on', true],
  ['true', true],
  ['off', false],
  ['false', false],
]);

/** The likeliest town of that name. */
export async function findTown(api: ApiClient, name: string): Promise<TownDto> {
  const [town] = await api.get<TownDto[]>('/api/places/search', { name });
  if (!town) throw new Failure('refused', `No town called ${name} was found.`);
  return town;
}

/** Reads `key=value` words by the widget's own fields. What does not fit is left for the server to refuse. */
export async function settingsFrom(
  api: ApiClient,
  widget: string,
  words: string[],
): Promise<object | undefined> {
  if (words.length === 0) return undefined;
  const fields = await api.get<WidgetSettingDto[]>(route`/api/widgets/${widget}/settings`);
  const entries = words.map(async (word) => {
    const [, key, text = ''] = /^(\w+)=(.*)$/s.exec(word) ?? [];
    if (!key) throw new Failure('usage', `Wrong usage: write "${word}" as key=value.`);
    const field = fields.find((candidate) => candidate.key === key);
    return [key, text === '' ? null : await valueOf(api, field, text)];
  });
  return Object.fromEntries(await Promise.all(entries));
}

export function acceptedBy({ kind, options, max, multiple }: WidgetSettingDto): string {
  const values = options?.map(({ value }) => value) ?? [];
  return {
    select: values.join(' | '),
    multiselect: `any of ${values.join(',')}`,
    toggle: 'on | off',
    text: `up to ${max} characters`,
    place: `a place's id or ${TOWN_PREFIX}<name>${multiple ? ', up to three with commas' : ''}`,
    timeFormat: '12h | 24h',
  }[kind];
}

async function valueOf(api: ApiClient, field: WidgetSettingDto | undefined, text: string): Promise<unknown> {
  const items = text.split(',').map((item) => item.trim());
  const placeOf = async (item: string): Promise<string | TownDto> =>
    item.startsWith(TOWN_PREFIX) ? findTown(api, item.slice(TOWN_PREFIX.length)) : item;
  switch (field?.kind) {
    case 'multiselect':
      return items.filter(Boolean);
    case 'toggle':
      return SWITCHES.get(text) ?? text;
    case 'place':
      return field.multiple ? Promise.all(items.map(placeOf)) : placeOf(text);
    default:
      return text;
  }
}
