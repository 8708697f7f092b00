import { Text } from '@mantine/core';
import { modals } from '@mantine/modals';

interface Question {
  question: string;
  verb: string;
  isDangerous: boolean;
}

export function confirmCall({ question, verb, isDangerous }: Question): Promise<boolean> {
  return new Promise((resolve) => {
    modals.openConfirmModal({
      title: verb,
      children: <Text size="sm">{question}</Text>,
      labels: { confirm: verb, cancel: 'Cancel' },
      confirmProps: { color: isDangerous ? 'red' : undefined },
      onConfirm: () => resolve(true),
      onClose: () => resolve(false),
    });
  });
}
