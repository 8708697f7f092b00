import { Option, SubCommand } from 'nest-commander';
import type { CollectionDto, RecordDto } from '../api/dtos.js';
import { route, withQuery } from '../api/route.js';
import { PagedCommand } from '../commands/base.js';
import { Failure } from '../failure.js';
import { type Columns, count, table, when } from '../terminal/layout.js';

const COLLECTION_COLUMNS: Columns<CollectionDto> = {
  collection: ({ name }) => name,
  records: ({ records }) => count(records),
};

const RECORD_COLUMNS: Columns<RecordDto> = {
  id: ({ id }) => id,
  updated: ({ updatedAt }) => when(updatedAt),
  fields: ({ fields }) => JSON.stringify(fields),
};

@SubCommand({
  name: 'records',
  arguments: '<name> [collection]',
  description: "List a plugin's collections or the records of one, or delete a record",
})
export class PluginRecords extends PagedCommand {
  async run([name, collection]: [string, ...string[]], { delete: id }: { delete?: string }): Promise<void> {
    if (collection)
      return id === undefined ? this.listRecords(name, collection) : this.remove(name, collection, id);
    if (id !== undefined)
      throw new Failure('usage', 'Wrong usage: --delete needs the collection of the record.');
    const collections = await this.api.get<CollectionDto[]>(route`/api/plugins/${name}/records`);
    this.output.result(collections, table(collections, COLLECTION_COLUMNS, `${name} has no records.`));
  }

  @Option({ flags: '--delete <id>', description: 'Delete this record for good' })
  delete(id: string): string {
    return id;
  }

  private async listRecords(name: string, collection: string): Promise<void> {
    const records = await this.first<RecordDto>('oldest', route`/api/plugins/${name}/records/${collection}`);
    this.output.result(records, table(records, RECORD_COLUMNS, `${name} has no records in ${collection}.`));
  }

  private async remove(name: string, collection: string, id: string): Promise<void> {
    await this.api.delete(withQuery(route`/api/plugins/${name}/records/${collection}`, { id }));
    this.output.result({ plugin: name, collection, id }, 'The record is deleted.');
  }
}
