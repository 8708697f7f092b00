import { Badge, Button, FileButton, Modal, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { FolderInput } from 'lucide-react';
import { type ComponentProps, type ReactNode, useRef, useState } from 'react';
import { Problem } from '../ui/problem';
import { Row, Rows } from '../ui/rows';
import { OwnerSelect } from './owner-select';
import { skillsAmong } from './picked-skills';
import { type Sent, sendSkill } from './send-skill';

const COLORS: Partial<Record<Sent['outcome'], string>> = { unchanged: 'gray', refused: 'red' };

/** React's types lack the attribute that makes a file picker pick a folder. */
const FOLDER_PICKER = { 'aria-label': 'Folder to import', webkitdirectory: '' } as ComponentProps<'input'>;

export function ImportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const resetPicker = useRef<() => void>(null);
  const [agentId, setAgentId] = useState('');
  const [results, setResults] = useState<Sent[]>([]);
  const target = { agentId: agentId || undefined };

  const importAll = useMutation({
    async mutationFn(files: File[]) {
      setResults([]);
      const skills = skillsAmong(files);
      if (skills.length === 0) throw new Error('There is no SKILL.md in that folder.');
      for (const picked of skills) {
        const sent = await sendSkill(picked, { ...target, replace: false });
        setResults((earlier) => [...earlier, sent]);
      }
    },
    onSettled: () => resetPicker.current?.(),
  });
  const replace = useMutation({
    mutationFn: (taken: Sent) => sendSkill(taken.picked, { ...target, replace: true }),
    onSuccess: (sent, taken) => setResults((all) => all.map((one) => (one === taken ? sent : one))),
  });
  const changeAgent = (id: string): void => {
    setAgentId(id);
    setResults([]);
  };

  return (
    <Modal opened title="Import skills" size="lg" onClose={onClose}>
      <Stack>
        <Text size="sm">
          Choose a folder with a SKILL.md, or a folder of such folders. It is copied as it is. Nothing in it
          is run, and no agent gains a tool.
        </Text>
        <OwnerSelect agentId={agentId} onChange={changeAgent} />
        <FileButton
          multiple
          inputProps={FOLDER_PICKER}
          resetRef={resetPicker}
          onChange={(files) => files.length > 0 && importAll.mutate(files)}
        >
          {(props) => (
            <Button
              {...props}
              w="fit-content"
              leftSection={<FolderInput size={16} />}
              loading={importAll.isPending}
            >
              Choose a folder
            </Button>
          )}
        </FileButton>
        <Problem error={importAll.error} />
        {results.length > 0 && (
          <Rows>
            {results.map((sent) => (
              <Result
                key={sent.picked.folder}
                sent={sent}
                isBusy={replace.isPending}
                onReplace={() => replace.mutate(sent)}
              />
            ))}
          </Rows>
        )}
      </Stack>
    </Modal>
  );
}

interface ResultProps {
  sent: Sent;
  isBusy: boolean;
  onReplace: () => void;
}

function Result({ sent: { name, outcome, notes }, isBusy, onReplace }: ResultProps): ReactNode {
  const end =
    outcome === 'taken' ? (
      <Button size="xs" variant="default" disabled={isBusy} onClick={onReplace}>
        Replace
      </Button>
    ) : (
      <Badge color={COLORS[outcome]} tt="capitalize">
        {outcome}
      </Badge>
    );
  return (
    <Row facts={notes} end={end}>
      <Text size="sm" fw={550}>
        {name}
      </Text>
    </Row>
  );
}
