import type { ReactNode } from 'react';
import { AccountsTab } from '../accounts/accounts-tab';
import { NotificationsTab } from '../notifications/notifications-tab';
import { PluginsTab } from '../plugins/plugins-tab';
import { ProposalsTab } from '../proposals/proposals-tab';
import { SecretsTab } from '../secrets/secrets-tab';
import { SpendTab } from '../spend/spend-tab';
import { TelegramTab } from '../telegram/telegram-tab';
import { Screen, ScreenTabs } from '../ui/screen';
import { AccessTab } from './access-tab';
import { ProfileTab } from './profile-tab';

const TABS = [
  { id: 'accounts', label: 'Accounts', content: <AccountsTab /> },
  { id: 'notifications', label: 'Notifications', content: <NotificationsTab /> },
  { id: 'telegram', label: 'Telegram', content: <TelegramTab /> },
  { id: 'secrets', label: 'Secrets', content: <SecretsTab /> },
  { id: 'plugins', label: 'Plugins', content: <PluginsTab /> },
  { id: 'proposals', label: 'Proposals', content: <ProposalsTab /> },
  { id: 'spend', label: 'Spend', content: <SpendTab /> },
  { id: 'profile', label: 'Profile', content: <ProfileTab /> },
  { id: 'access', label: 'Access', content: <AccessTab /> },
];

export function SettingsScreen({ tab }: { tab?: string; item?: string }): ReactNode {
  return (
    <Screen title="Settings">
      <ScreenTabs base="/settings" current={tab} tabs={TABS} />
    </Screen>
  );
}
