import { InvalidArgumentError } from 'commander';
import { Command, Option, SubCommand } from 'nest-commander';
import type { TownDto } from '../../../server/src/profile/places.dto.js';
import type { PlaceDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { findTown } from '../home/setting-values.js';
import { type Columns, table } from '../terminal/layout.js';
import { ApiCommand, CommandGroup } from './base.js';

const COORDINATES = /^\s*([+-]?\d+(?:\.\d+)?)(?:\s*,\s*|\s+)([+-]?\d+(?:\.\d+)?)\s*$/;

const COLUMNS: Columns<PlaceDto> = {
  id: ({ id }) => id,
  label: ({ label }) => label,
  name: ({ name }) => name,
  at: ({ latitude, longitude }) => `${latitude}, ${longitude}`,
  zone: ({ timezone }) => timezone,
  address: ({ address }) => address,
};

const TOWN_COLUMNS: Columns<TownDto> = {
  name: ({ name }) => name,
  at: ({ latitude, longitude }) => `${latitude}, ${longitude}`,
  zone: ({ timezone }) => timezone,
};

type Coordinates = Pick<PlaceDto, 'latitude' | 'longitude'>;
type PlaceOptions = { at?: Coordinates } & Partial<
  Record<'label' | 'address' | 'name' | 'timezone' | 'town', string>
>;

abstract class PlaceCommand extends ApiCommand {
  /** What the owner typed wins over what the search found. */
  protected async bodyOf({ town, at, label, address, name, timezone }: PlaceOptions): Promise<object> {
    const found = town === undefined ? undefined : await findTown(this.api, town);
    return {
      ...found,
      ...at,
      label,
      address,
      name: name ?? found?.name,
      timezone: timezone ?? found?.timezone,
    };
  }

  @Option({ flags: '--town <name>', description: 'Search for it, and take the first match' })
  town(name: string): string {
    return name;
  }

  @Option({ flags: '--at <latitude,longitude>', description: 'In degrees, such as 38.71,-9.14' })
  at(text: string): Coordinates {
    // A copy from a web page often has a typographic minus.
    const [, latitude, longitude] = COORDINATES.exec(text.replaceAll('−', '-')) ?? [];
    if (!latitude) throw new InvalidArgumentError('It must be two numbers, such as 38.71,-9.14.');
    return { latitude: Number(latitude), longitude: Number(longitude) };
  }

  @Option({ flags: '--address <text>', description: 'The street address' })
  address(text: string): string {
    return text;
  }

  @Option({ flags: '--name <town>', description: 'The town or area' })
  name(town: string): string {
    return town;
  }

  @Option({ flags: '--timezone <zone>', description: 'The IANA zone there' })
  timezone(zone: string): string {
    return zone;
  }
}

@SubCommand({ name: 'list', description: 'List your places' })
class ListPlaces extends ApiCommand {
  async run(): Promise<void> {
    const places = await this.api.get<PlaceDto[]>('/api/places');
    this.output.result(places, table(places, COLUMNS, 'You have named no places.'));
  }
}

@SubCommand({ name: 'search', arguments: '<name>', description: 'Search for a town by its name' })
class SearchTowns extends ApiCommand {
  async run([name]: [string]): Promise<void> {
    const towns = await this.api.get<TownDto[]>('/api/places/search', { name });
    this.output.result(towns, table(towns, TOWN_COLUMNS, 'No such town was found.'));
  }
}

@SubCommand({ name: 'add', arguments: '<label>', description: 'Name a place, such as Home' })
class AddPlace extends PlaceCommand {
  async run([label]: [string], options: PlaceOptions): Promise<void> {
    if (!options.at && !options.town)
      this.command.error('give its town with --town, or its coordinates with --at');
    const place = await this.api.post<PlaceDto>('/api/places', await this.bodyOf({ ...options, label }));
    this.output.result(place, `Added as ${place.id}${options.town ? `, in ${place.name}` : ''}.`);
  }
}

@SubCommand({ name: 'set', arguments: '<id>', description: 'Change a place. An empty value clears a field' })
class SetPlace extends PlaceCommand {
  async run([id]: [string], options: PlaceOptions): Promise<void> {
    const place = await this.api.patch<PlaceDto>(route`/api/places/${id}`, await this.bodyOf(options));
    this.output.result(place, table([place], COLUMNS, ''));
  }

  @Option({ flags: '--label <label>', description: 'What you call it' })
  label(text: string): string {
    return text;
  }
}

@SubCommand({ name: 'remove', arguments: '<id>', description: 'Remove a place' })
class RemovePlace extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    await this.api.delete(route`/api/places/${id}`);
    this.output.result({ id }, 'Removed.');
  }
}

@Command({
  name: 'places',
  description: 'Home, Work and the other places that plugins may ask about',
  subCommands: [ListPlaces, SearchTowns, AddPlace, SetPlace, RemovePlace],
})
export class PlacesCommand extends CommandGroup {}
