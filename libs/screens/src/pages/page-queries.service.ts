import { isUtf8 } from 'node:buffer';
import { Injectable } from '@nestjs/common';
import { clean, clip, Logger, messageOf, newId, Refusal, Scrubber } from '#libs/kernel';
import { readFrom, ScreenRegistry } from '../screen-registry.service.js';
import { checkedAnswer, type QueryAnswer } from './query-answer.js';

/** Postgres gives each statement five of these seconds. */
const LIMIT_MS = 20_000;
const MAX_REFUSAL_LENGTH = 400;

@Injectable()
export class PageQueries {
  constructor(
    private readonly registry: ScreenRegistry,
    private readonly scrubber: Scrubber,
    private readonly logger: Logger,
  ) {}

  /** A failure's cause goes only to the log, since it can quote the plugin's data. */
  async ask(pluginName: string, query: string, params: object): Promise<QueryAnswer> {
    const plugin = this.registry.get(pluginName);
    if (!plugin?.queries.some(({ name }) => name === query))
      throw new Refusal('not-found', `No plugin ${clip(pluginName, 64)} has a query ${clip(query, 64)}.`);
    try {
      return this.scrubbed(checkedAnswer(await readFrom(plugin, 'query', [query, params], LIMIT_MS)));
    } catch (error) {
      if (Error.isError(error) && error.name === 'QueryRefusal')
        throw new Refusal('invalid', clip(clean(this.scrubber.text(error.message)), MAX_REFUSAL_LENGTH));
      const reference = newId().slice(-8);
      this.logger.warn('A query failed', { plugin: pluginName, query, reference, problem: messageOf(error) });
      throw new Refusal(
        'plugin-failed',
        `The ${pluginName} plugin could not answer ${query}. The server log has the cause, under ${reference}.`,
      );
    }
  }

  private scrubbed(answer: QueryAnswer): QueryAnswer {
    if (answer.kind === 'data') return { ...answer, data: this.scrubber.json(answer.data) };
    const { file } = answer;
    const body = isUtf8(file.body) ? Buffer.from(this.scrubber.text(file.body.toString())) : file.body;
    return { ...answer, file: { ...file, body, filename: this.scrubber.text(clean(file.filename)) } };
  }
}
