import { Box, SegmentedControl, useMantineColorScheme } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import { Loaded } from '../ui/loaded';
import { Section } from '../ui/screen';
import { FormatsForm } from './formats-form';
import { Places } from './places';
import { ProfileForm } from './profile-form';
import { useProfile } from './use-profile';

const SCHEMES = [
  { value: 'auto', label: 'Match the system' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
] as const;

export function ProfileTab(): ReactNode {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const query = useProfile();
  return (
    <>
      <Section title="About you" description="Every agent is told these.">
        <Box maw={420}>
          <Loaded query={query}>
            {(profile) => (
              <ProfileForm
                profile={profile}
                verb="Save"
                onSaved={() => notifications.show({ message: 'Profile saved.' })}
              />
            )}
          </Loaded>
        </Box>
      </Section>
      <Section title="Times and dates" description="How this dashboard and your plugins write them.">
        <Box maw={420}>{query.data && <FormatsForm profile={query.data} />}</Box>
      </Section>
      <Section title="Places" description="Only a plugin that asks for your places can read them.">
        <Places />
      </Section>
      <Section title="Theme" description="For this browser only.">
        <SegmentedControl
          aria-label="Theme"
          w="fit-content"
          data={[...SCHEMES]}
          value={colorScheme}
          onChange={setColorScheme}
        />
      </Section>
    </>
  );
}
