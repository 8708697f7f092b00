import { Command, Option, SubCommand } from 'nest-commander';
import type { ConversationDto, MessageDto, SearchHitDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { type Columns, table, when } from '../terminal/layout.js';
import { messageDetails } from '../views/message.view.js';
import { CommandGroup, PagedCommand } from './base.js';

const COLUMNS: Columns<ConversationDto> = {
  id: ({ id }) => id,
  updated: ({ updatedAt }) => when(updatedAt),
  agent: ({ agentId }) => agentId,
  title: ({ title }) => title,
};

const HIT_COLUMNS: Columns<SearchHitDto> = {
  conversation: ({ conversationId }) => conversationId,
  written: ({ createdAt }) => when(createdAt),
  agent: ({ agentId }) => agentId,
  excerpt: ({ excerpt }) => excerpt,
};

@SubCommand({ name: 'list', description: 'List conversations, newest first' })
class ListConversations extends PagedCommand {
  async run(_args: string[], { agent }: { agent?: string }): Promise<void> {
    const conversations = await this.newest<ConversationDto>('/api/conversations', { agentId: agent });
    this.output.result(conversations, table(conversations, COLUMNS, 'There are no conversations yet.'));
  }

  @Option({ flags: '--agent <id>', description: 'Only those with this agent' })
  agent(id: string): string {
    return id;
  }
}

@SubCommand({ name: 'show', arguments: '<id>', description: 'Show the latest messages of a conversation' })
class ShowConversation extends PagedCommand {
  async run([id]: [string]): Promise<void> {
    const conversation = await this.api.get<ConversationDto>(route`/api/conversations/${id}`);
    const messages = (await this.newest<MessageDto>(route`/api/conversations/${id}/messages`)).toReversed();
    const text = messages.map((message) => messageDetails(message, conversation.agentId)).join('\n\n');
    this.output.result({ ...conversation, messages }, text);
  }
}

@SubCommand({ name: 'search', arguments: '<words...>', description: 'Search every transcript' })
class SearchConversations extends PagedCommand {
  async run(words: string[]): Promise<void> {
    const hits = await this.newest<SearchHitDto>('/api/conversations/search', { q: words.join(' ') });
    this.output.result(hits, table(hits, HIT_COLUMNS, 'No message has those words.'));
  }
}

@Command({
  name: 'conversations',
  description: 'Read and search past conversations',
  subCommands: [ListConversations, ShowConversation, SearchConversations],
})
export class ConversationsCommand extends CommandGroup {}
