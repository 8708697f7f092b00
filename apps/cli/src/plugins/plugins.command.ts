import { Command } from 'nest-commander';
import { AUTHOR_COMMANDS } from '../authoring/commands.js';
import { CommandGroup } from '../commands/base.js';
import { TestSuite } from '../hooks/test-suite.command.js';
import { ApplyPlugin } from '../extensions/apply.command.js';
import { ALLOWANCE_COMMANDS } from '../network/allowances.command.js';
import { BrowsePlugins, SetCatalogue } from './browse.commands.js';
import { DescribePlugin } from './describe.command.js';
import { DevelopPlugin } from './dev.command.js';
import { EditManifest, ShowManifest } from './edit.command.js';
import { ApprovePlugin, InstallPlugin, ListStaged, RejectPlugin, UpdatePlugin } from './install.commands.js';
import { DisablePlugin, EnablePlugin, ListPlugins, ShowPlugin } from './installed.commands.js';
import { PluginRecords } from './records.command.js';
import { ReloadPlugins } from './reload.command.js';
import { PluginSettings } from './settings.command.js';
import { SetCallableTier } from './tier.command.js';
import { DeletePlugin, UninstallPlugin } from './uninstall.command.js';

@Command({
  name: 'plugins',
  description: 'Install, update, remove and write plugins',
  subCommands: [
    ListPlugins,
    ShowPlugin,
    BrowsePlugins,
    SetCatalogue,
    DescribePlugin,
    InstallPlugin,
    ListStaged,
    ApprovePlugin,
    RejectPlugin,
    ApplyPlugin,
    UpdatePlugin,
    EnablePlugin,
    DisablePlugin,
    UninstallPlugin,
    DeletePlugin,
    ReloadPlugins,
    PluginSettings,
    ShowManifest,
    EditManifest,
    SetCallableTier,
    PluginRecords,
    ...ALLOWANCE_COMMANDS,
    ...AUTHOR_COMMANDS,
    DevelopPlugin,
    TestSuite,
  ],
})
export class PluginsCommand extends CommandGroup {}
