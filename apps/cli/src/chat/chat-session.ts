import { homedir } from 'node:os';
import type { ApiClient } from '../api/api.client.js';
import type { AcceptedDto, RunDto, SendMessageDto } from '../api/dtos.js';
import { uploadImage } from '../api/upload-image.js';
import { Failure } from '../failure.js';
import { runsOfExchange } from '../teams/exchange.js';
import { fields } from '../terminal/layout.js';
import type { Output } from '../terminal/output.js';
import { ApprovalDialog } from './approval-dialog.js';
import { LineReader } from './line-reader.js';
import { Turn } from './turn.js';

const HELP = fields({
  '/image <path>': 'Attach an image to the next message',
  '/new': 'Start a new conversation',
  '/exit': 'Leave, as Ctrl-D does',
  'Ctrl-C': 'Stop the agent while it works',
});

export interface ChatStart {
  agentId: string;
  conversationId?: string;
  /** Set where that conversation is a group's. */
  groupName?: string;
  /** Runs of the conversation that are still under way. */
  openRuns: RunDto[];
}

/** One sitting at the terminal: reads a message, follows its run, and reads the next. */
export class ChatSession {
  conversationId: string | undefined;
  /** Whether any message went unanswered. */
  hasFailed = false;
  private readonly reader: LineReader;
  private imageIds: string[] = [];
  private turn: Turn | undefined;

  constructor(
    private readonly start: ChatStart,
    private readonly api: ApiClient,
    private readonly output: Output,
  ) {
    this.conversationId = start.conversationId;
    this.reader = new LineReader(process.stdin, output.stream, () => this.interrupt());
    process.on('SIGINT', () => this.interrupt());
  }

  async run(): Promise<void> {
    try {
      const requestIds = new Set(this.start.openRuns.map(({ requestId }) => requestId));
      for (const requestId of requestIds) await this.attempt(() => this.followExchange(requestId));
      for (;;) {
        const line = (await this.reader.message('> '))?.trim();
        if (line === undefined || line === '/exit') return;
        if (line) await this.attempt(() => this.handle(line));
      }
    } finally {
      this.reader.close();
    }
  }

  /** Until `/new` leaves it. */
  private get groupId(): string | undefined {
    const { conversationId, groupName } = this.start;
    return groupName && conversationId === this.conversationId ? conversationId : undefined;
  }

  private interrupt(): void {
    if (this.turn) void this.turn.stop(this.groupId);
    else this.reader.close();
  }

  /** A refusal ends the message and not the chat. */
  private async attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.hasFailed = true;
      this.output.line(error.message, 'red');
    }
  }

  private async handle(line: string): Promise<void> {
    // A message may well start with a path, so only a lone word after the slash is a command.
    const [, command, argument = ''] = /^\/([a-z]+)(?: +(.*))?$/.exec(line) ?? [];
    if (command === undefined) return this.send(line);
    if (command === 'image' && argument) return this.attach(argument);
    if (command !== 'new') return this.output.line(HELP, 'dim');
    this.conversationId = undefined;
    this.output.line('The next message starts a new conversation.', 'dim');
  }

  private async attach(typed: string): Promise<void> {
    const path = pathOf(typed);
    this.imageIds.push(await uploadImage(this.api, path));
    this.output.line(`${path} goes with your next message.`, 'dim');
  }

  private async send(text: string): Promise<void> {
    const { conversationId, imageIds } = this;
    const message: SendMessageDto = { agentId: this.start.agentId, text, conversationId, imageIds };
    const accepted = await this.api.post<AcceptedDto>('/api/messages', message);
    this.conversationId = accepted.conversationId;
    this.imageIds = [];
    await this.followExchange(accepted.runId);
  }

  private async followExchange(requestId: string): Promise<void> {
    if (!this.groupId) {
      await this.follow(requestId);
      return;
    }
    for await (const { id, agentId } of runsOfExchange(this.api, this.groupId, requestId)) {
      this.output.line(agentId, 'bold');
      if ((await this.follow(id)) === 'awaiting-approval') return;
    }
  }

  private async follow(runId: string): Promise<RunDto['status']> {
    this.turn = new Turn(runId, this.api, this.output, new ApprovalDialog(this.reader, this.output));
    const { status } = await this.turn.follow().finally(() => (this.turn = undefined));
    if (status === 'failed') this.hasFailed = true;
    this.output.line('');
    return status;
  }
}

/** A file dropped on a terminal arrives quoted, or with its spaces escaped. */
function pathOf(typed: string): string {
  const quoted = /^(['"])(.*)\1$/.exec(typed)?.[2];
  return quoted ?? typed.replaceAll(/\\(.)/g, '$1').replace(/^~(?=\/)/, () => homedir());
}
