import { expect } from '@jest/globals';
import { atEnd } from './clean-up.js';
import { BotApi } from './telegram/bot-api.js';
import { Phone } from './telegram/phone.js';
import type { TestServer } from './test-server.js';

export type { BotApi } from './telegram/bot-api.js';
export { labelsOf, Phone } from './telegram/phone.js';
export { ApiError, badRequest } from './telegram/rules.js';

type Server = Pick<TestServer, 'api'>;

export async function startBotApi() {
  const bot = await new BotApi().listen();
  atEnd(() => bot.close());
  return bot;
}

export function connectBot({ api }: Server, bot: BotApi) {
  return api.put('/api/telegram/bot').send({ token: bot.token, apiRoot: bot.url });
}

/** Connects the bot and pairs a phone with it, as an owner would. */
export async function pairedPhone(server: Server, bot: BotApi, userId = 5_000_000_001) {
  await connectBot(server, bot).expect(200);
  const { body } = await server.api.post('/api/telegram/pairing').expect(201);
  const phone = new Phone(bot, userId);
  expect(await phone.ask(`/start ${body.code}`)).toMatch(/^Paired/);
  return phone;
}
