import { Clock, type Config } from '#libs/kernel';
import { Locks } from './locks.service.js';
import { PluginFolders } from './plugin-folders.service.js';
import { PluginRecords } from './records.service.js';
import { Stages } from './stages.service.js';

export interface Store {
  records: PluginRecords;
  folders: PluginFolders;
  stages: Stages;
}

/** The store where there is no app to inject it: in the CLI, and before the boot. */
export function openStore(config: Config, clock = new Clock()): Store {
  const locks = new Locks(config);
  const records = new PluginRecords(config, locks);
  return {
    records,
    folders: new PluginFolders(config, records, locks),
    stages: new Stages(config, clock, locks),
  };
}
