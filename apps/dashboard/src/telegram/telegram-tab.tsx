import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useRead } from '../api/queries';
import { Loaded } from '../ui/loaded';
import { Section } from '../ui/screen';
import { BotForm } from './bot-form';
import { BotRow } from './bot-row';
import { Pairing } from './pairing';
import { VoiceForm } from './voice-form';

export function TelegramTab(): ReactNode {
  const query = useRead(['telegram'], () => api.GET('/api/telegram'));
  return (
    <Loaded query={query}>
      {({ bot, owner, codeExpiresAt, voice }) =>
        bot ? (
          <>
            <Section
              title="Bot"
              description="Steward asks Telegram for new messages, so it needs no public address."
            >
              <BotRow bot={bot} />
            </Section>
            <Section
              title="Your account"
              description="The bot listens to one account, and ignores all others."
            >
              <Pairing owner={owner} codeExpiresAt={codeExpiresAt} username={bot.username} />
            </Section>
            <Section
              title="Voice notes"
              description="An OpenAI or OpenAI-compatible account turns them into text. It counts towards your daily cap."
            >
              <VoiceForm key={JSON.stringify(voice)} voice={voice} />
            </Section>
          </>
        ) : (
          <Section
            title="Connect a bot"
            description="Talk to your agents, get their reports and answer their requests from your phone. In Telegram, send /newbot to @BotFather, and paste the token that it gives you."
          >
            <BotForm />
          </Section>
        )
      }
    </Loaded>
  );
}
