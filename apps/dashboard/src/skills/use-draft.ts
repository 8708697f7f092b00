import { useSessionStorage } from '@mantine/hooks';

/** What the owner has typed and not saved. It outlasts a visit elsewhere, and a reload of the tab. */
export function useDraft<Draft>(name: string): [Draft | null, (draft: Draft) => void, () => void] {
  return useSessionStorage<Draft | null>({
    key: `skill-draft ${name}`,
    defaultValue: null,
    getInitialValueInEffect: false,
  });
}
