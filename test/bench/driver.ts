import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';

const SIDES = ['steward', 'floor'] as const;
type Side = (typeof SIDES)[number];
export type BySide<T> = Record<Side, T>;

export interface Target {
  url: string;
  token: string;
  /** The wire name of its tool that searches notes. */
  tool: string;
}

export interface Latency {
  p50: number;
  p95: number;
}

const WARM_UP_TURNS = 5;
const TURN_LIMIT_MS = 30_000;
export const CONVERSATIONS_AT_ONCE = 16;
const TURNS_PER_CONVERSATION = 10;

/** Sends turns through each side's OpenAI-compatible endpoint. A wrong reply fails the benchmark. */
export class Driver {
  private readonly targets: BySide<Target>;
  private ticketCount = 0;

  constructor(targets: BySide<Target>) {
    this.targets = targets;
  }

  /** Returns its time in milliseconds. */
  async turn(side: Side, { conversation, usesTool }: { conversation: string; usesTool: boolean }) {
    const target = this.targets[side];
    const ticket = ++this.ticketCount;
    const content = usesTool ? `[ticket ${ticket} via ${target.tool}]` : `[ticket ${ticket}]`;
    const startedAt = performance.now();
    const body = await post(target, {
      model: 'assistant',
      user: conversation,
      messages: [{ role: 'user', content }],
    });
    const elapsed = performance.now() - startedAt;

    const expected = usesTool ? `Ticket ${ticket} is done: {"notes":[]}` : `Ticket ${ticket} is done.`;
    if (JSON.parse(body).choices?.[0].message.content !== expected) {
      throw new Error(`The ${side} should have said "${expected}", but sent ${body}`);
    }
    return elapsed;
  }

  /** One growing conversation a side. The sides take turns, so that a busy moment slows both. */
  async latency({ turns, usesTool }: { turns: number; usesTool: boolean }): Promise<BySide<Latency>> {
    const times: BySide<number[]> = { steward: [], floor: [] };
    const conversation = usesTool ? 'one-tool' : 'plain';
    for (let round = 0; round < WARM_UP_TURNS + turns; round++) {
      for (const side of SIDES) times[side].push(await this.turn(side, { conversation, usesTool }));
    }
    return { steward: latencyOf(times.steward), floor: latencyOf(times.floor) };
  }

  async throughput(): Promise<BySide<number>> {
    return { steward: await this.turnsPerSecond('steward'), floor: await this.turnsPerSecond('floor') };
  }

  private async turnsPerSecond(side: Side) {
    const startedAt = performance.now();
    const conversations = Array.from({ length: CONVERSATIONS_AT_ONCE }, async (_, index) => {
      for (let count = 0; count < TURNS_PER_CONVERSATION; count++) {
        await this.turn(side, { conversation: `crowd-${index}`, usesTool: false });
      }
    });
    await Promise.all(conversations);
    return (CONVERSATIONS_AT_ONCE * TURNS_PER_CONVERSATION * 1000) / (performance.now() - startedAt);
  }
}

/** `fetch` would add a millisecond of its own to both sides, and flatter the ratio. */
async function post({ url, token }: Target, body: object) {
  const options = {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    signal: AbortSignal.timeout(TURN_LIMIT_MS),
  };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(`${url}/v1/chat/completions`, options, resolve).on('error', reject).end(JSON.stringify(body));
  });
  return text(response);
}

function latencyOf(times: number[]): Latency {
  const sorted = times.slice(WARM_UP_TURNS).toSorted((a, b) => a - b);
  const byRank = (share: number) => sorted[Math.ceil(share * sorted.length) - 1]!;
  return { p50: byRank(0.5), p95: byRank(0.95) };
}
