import { Command, Option, SubCommand } from 'nest-commander';
import { askSecret, canAsk } from '../accounts/questions.js';
import type { PairingCodeDto, TelegramDto } from '../api/dtos.js';
import { ApiCommand, CommandGroup } from '../commands/base.js';
import { fields, indent, paragraphs, when } from '../terminal/layout.js';
import { readStandardInput } from '../terminal/standard-input.js';

@SubCommand({ name: 'status', description: 'Show the bot, its health and the paired account' })
class ShowStatus extends ApiCommand {
  async run(): Promise<void> {
    const status = await this.api.get<TelegramDto>('/api/telegram');
    this.output.result(status, statusView(status));
  }
}

/** No argument takes the token: `ps` and the shell's history would show it. */
@SubCommand({
  name: 'connect',
  description: 'Connect a bot, with its token from a prompt or standard input',
})
class ConnectBot extends ApiCommand {
  @Option({ flags: '--api-root <url>', description: "Your own Bot API server, in place of Telegram's" })
  apiRoot(url: string): string {
    return url;
  }

  async run(_: string[], { apiRoot }: { apiRoot?: string }): Promise<void> {
    const token = canAsk() ? await askSecret('Token from @BotFather') : await readStandardInput();
    const status = await this.api.put<TelegramDto>('/api/telegram/bot', { token, apiRoot });
    this.output.result(status, statusView(status));
  }
}

@SubCommand({ name: 'disconnect', description: 'Forget the bot, its token and the pairing' })
class DisconnectBot extends ApiCommand {
  async run(): Promise<void> {
    await this.api.delete('/api/telegram/bot');
    this.output.result({ bot: null }, 'Disconnected. Your conversations stay in Steward.');
  }
}

@SubCommand({ name: 'pair', description: 'Make a one-time code that pairs your Telegram account' })
class Pair extends ApiCommand {
  async run(): Promise<void> {
    const pairing = await this.api.post<PairingCodeDto>('/api/telegram/pairing');
    const { code, link, expiresAt } = pairing;
    const advice = `Send the bot the code ${code}, or open this link and press Start:`;
    this.output.result(pairing, paragraphs(advice, indent(link), `It works once, until ${when(expiresAt)}.`));
  }
}

@SubCommand({ name: 'unpair', description: 'Stop listening to the paired account' })
class Unpair extends ApiCommand {
  async run(): Promise<void> {
    await this.api.delete('/api/telegram/pairing');
    this.output.result({ owner: null }, 'Unpaired. The bot now ignores everyone.');
  }
}

@SubCommand({
  name: 'voice',
  arguments: '<account> <model>',
  description: 'Transcribe voice notes with a model of an account, such as whisper-1',
})
class SetVoice extends ApiCommand {
  async run([account, model]: [string, string]): Promise<void> {
    const status = await this.api.put<TelegramDto>('/api/telegram/voice', { account, model });
    this.output.result(status, statusView(status));
  }
}

@SubCommand({ name: 'no-voice', description: 'Stop transcribing voice notes' })
class ClearVoice extends ApiCommand {
  async run(): Promise<void> {
    await this.api.delete('/api/telegram/voice');
    this.output.result({ voice: null }, 'Voice notes are no longer transcribed.');
  }
}

@Command({
  name: 'telegram',
  description: 'Talk to your agents and answer their requests from Telegram',
  subCommands: [ShowStatus, ConnectBot, Pair, Unpair, SetVoice, ClearVoice, DisconnectBot],
})
export class TelegramCommand extends CommandGroup {}

function statusView({ bot, owner, voice }: TelegramDto): string {
  if (!bot) {
    return 'No bot is connected. Make one with @BotFather, and run: steward telegram connect';
  }
  return fields({
    Bot: `@${bot.username}`,
    Server: bot.apiRoot,
    Health: bot.problem ? `${bot.health}: ${bot.problem}` : bot.health,
    'Paired with': owner ? `${owner.name} (user ${owner.id})` : 'nobody. Run: steward telegram pair',
    'Voice notes': voice ? `${voice.model}, through the account ${voice.account}` : 'off',
  });
}
