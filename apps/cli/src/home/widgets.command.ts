import { Command, Option, SubCommand } from 'nest-commander';
import type {
  PlacementDto,
  WidgetBoardDto,
  WidgetDto,
  WidgetSettingDto,
} from '../../../server/src/home/widgets.dto.js';
import { route } from '../api/route.js';
import { ApiCommand, CommandGroup } from '../commands/base.js';
import { Failure } from '../failure.js';
import { type Columns, table } from '../terminal/layout.js';
import { acceptedBy, settingsFrom } from './setting-values.js';

const GALLERY_COLUMNS: Columns<WidgetDto> = {
  widget: ({ widget }) => widget,
  title: ({ title, isSensitive }) => (isSensitive ? `${title} (sensitive)` : title),
  sizes: ({ sizes }) => sizes.join(', '),
};

const PLACEMENT_COLUMNS: Columns<WidgetDto> = {
  id: ({ id }) => id,
  title: ({ title }) => title,
  size: ({ size }) => size,
  state: ({ state }) => state,
  settings: ({ settings }) => (Object.keys(settings).length > 0 ? JSON.stringify(settings) : ''),
};

const SETTING_COLUMNS: Columns<WidgetSettingDto> = {
  key: ({ key }) => key,
  label: ({ label }) => label,
  default: (field) => [field.default].flat().join(','),
  takes: acceptedBy,
};

abstract class SurfaceCommand extends ApiCommand {
  private surface = 'home';

  @Option({ flags: '--lock', description: 'On the lock screen, in place of Home' })
  onLockScreen(): void {
    this.surface = 'lock';
  }

  protected pathOf(id?: string): string {
    return id === undefined
      ? route`/api/placements/${this.surface}`
      : route`/api/placements/${this.surface}/${id}`;
  }

  protected async placed(): Promise<WidgetDto[]> {
    return (await this.api.get<WidgetBoardDto>(this.pathOf())).widgets;
  }
}

abstract class SizedCommand extends SurfaceCommand {
  @Option({ flags: '--size <size>', description: 'How wide it is drawn', choices: ['small', 'medium'] })
  size(size: string): string {
    return size;
  }
}

@SubCommand({ name: 'gallery', description: 'List the widgets that can be added' })
class ListGallery extends ApiCommand {
  async run(): Promise<void> {
    const { widgets } = await this.api.get<WidgetBoardDto>('/api/widgets');
    this.output.result(widgets, table(widgets, GALLERY_COLUMNS, ''));
  }
}

@SubCommand({ name: 'settings', arguments: '<widget>', description: 'List what a widget lets you set' })
class ListSettings extends ApiCommand {
  async run([widget]: [string]): Promise<void> {
    const settings = await this.api.get<WidgetSettingDto[]>(route`/api/widgets/${widget}/settings`);
    this.output.result(settings, table(settings, SETTING_COLUMNS, 'It has no settings.'));
  }
}

@SubCommand({ name: 'list', description: 'List the placements, in their order' })
class ListPlacements extends SurfaceCommand {
  async run(): Promise<void> {
    const widgets = await this.placed();
    this.output.result(widgets, table(widgets, PLACEMENT_COLUMNS, 'No widget is placed there.'));
  }
}

@SubCommand({ name: 'add', arguments: '<widget> [key=value...]', description: 'Place a widget, at the end' })
class AddWidget extends SizedCommand {
  async run([widget, ...words]: [string, ...string[]], { size }: { size?: string }): Promise<void> {
    const settings = await settingsFrom(this.api, widget, words);
    const placement = await this.api.post<PlacementDto>(this.pathOf(), { widget, size, settings });
    this.output.result(placement, `Added as ${placement.id}.`);
  }
}

@SubCommand({
  name: 'set',
  arguments: '<id> [key=value...]',
  description: "Change a placement's size or settings. An empty value is the default",
})
class SetWidget extends SizedCommand {
  async run([id, ...words]: [string, ...string[]], { size }: { size?: string }): Promise<void> {
    if (!size && words.length === 0) this.command.error('give --size, or a setting as key=value');
    const widget = (await this.placed()).find((placement) => placement.id === id)?.widget;
    if (!widget) throw new Failure('refused', `There is no placement ${id}. See steward widgets list.`);
    const settings = await settingsFrom(this.api, widget, words);
    this.output.result(await this.api.patch<PlacementDto>(this.pathOf(id), { size, settings }), 'Changed.');
  }
}

@SubCommand({ name: 'move', arguments: '<id> <position>', description: 'Move a placement. The first is 1' })
class MoveWidget extends SurfaceCommand {
  async run([id, given]: [string, string]): Promise<void> {
    if (!/^[1-9]\d{0,5}$/.test(given)) this.command.error('the position is a whole number from 1 up');
    const position = Number(given) - 1;
    this.output.result(await this.api.patch<PlacementDto>(this.pathOf(id), { position }), 'Moved.');
  }
}

@SubCommand({ name: 'remove', arguments: '<id>', description: 'Take a placement off' })
class RemoveWidget extends SurfaceCommand {
  async run([id]: [string]): Promise<void> {
    await this.api.delete(this.pathOf(id));
    this.output.result({ id }, 'Removed.');
  }
}

@SubCommand({ name: 'reset', description: 'Forget your arrangement, and show the defaults' })
class ResetWidgets extends SurfaceCommand {
  async run(): Promise<void> {
    await this.api.delete(this.pathOf());
    this.output.result(await this.placed(), 'The defaults are back.');
  }
}

@Command({
  name: 'widgets',
  description: 'The widgets on Home and on the lock screen',
  subCommands: [
    ListPlacements,
    ListGallery,
    ListSettings,
    AddWidget,
    SetWidget,
    MoveWidget,
    RemoveWidget,
    ResetWidgets,
  ],
})
export class WidgetsCommand extends CommandGroup {}
