import { Clock, Scrubber } from '#libs/kernel';
import type { ModelOutcome, ModelReply, ModelTool, Provider, TranscriptEntry } from '#libs/models';
import { Exchange } from '../../../libs/models/src/exchange.js';
import { type Patience, PATIENCE } from '../../../libs/models/src/patience.js';
import type { Question } from '../../../libs/models/src/request/call-options.js';
import type { TokenCounts } from '../../../libs/models/src/spend/prices.js';

export const KEY = 'sk-lab-5d0c7e19aa';

interface Options extends Partial<Question> {
  model?: string;
  patience?: Partial<Patience>;
}

/** Talks to one scripted provider through its real client, with short waits and no database. */
export class Lab {
  /** The tokens of each request that was charged. */
  readonly charges: TokenCounts[] = [];
  private readonly scrubber = new Scrubber();

  constructor(
    private readonly provider: Provider,
    private readonly baseUrl: string,
  ) {
    this.scrubber.add('key', KEY);
  }

  ask({ model = 'scripted', patience, ...given }: Options = {}): Promise<ModelOutcome> {
    const question: Question = {
      choice: {},
      agentId: 'assistant',
      system: 'Be brief.',
      transcript: [user('Hello.')],
      tools: [],
      toolChoice: 'auto',
      signal: new AbortController().signal,
      ...given,
    };
    const endpoint = { provider: this.provider, baseUrl: this.baseUrl, key: KEY };
    const exchange = new Exchange(
      question,
      { account: 'lab', endpoint, model },
      {
        patience: { ...PATIENCE, firstWaitMs: 1, ...patience },
        scrubber: this.scrubber,
        clock: new Clock(),
        capReached: async () => undefined,
        charge: async (tokens) => {
          this.charges.push(tokens);
          return {
            inputTokens: tokens.input,
            cachedTokens: tokens.cacheRead,
            outputTokens: tokens.output,
            costUsd: null,
          };
        },
      },
    );
    return exchange.run();
  }

  async reply(options?: Options): Promise<ModelReply> {
    const outcome = await this.ask(options);
    if (outcome.kind === 'failed') throw new Error(outcome.message);
    return outcome.reply;
  }
}

export function user(text: string): TranscriptEntry {
  return { role: 'user', text, images: [] };
}

export function tool(name: string, properties: object = {}): ModelTool {
  return { name, description: `Does ${name}.`, inputSchema: { type: 'object', properties } };
}

/** A reply as the database gives it back, followed by a result for each of its calls. */
export function answered(
  { text, toolCalls, replay }: Pick<ModelReply, 'text' | 'toolCalls' | 'replay'>,
  result = 'done',
): TranscriptEntry[] {
  const results = toolCalls.map((call) => ({
    callId: call.id,
    tool: call.tool,
    text: result,
    isError: false,
  }));
  return [
    JSON.parse(JSON.stringify({ role: 'assistant', text, toolCalls, replay })),
    { role: 'tool', results },
  ];
}
