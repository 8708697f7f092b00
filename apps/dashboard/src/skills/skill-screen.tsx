import { Alert, Button, Card, Group, Text } from '@mantine/core';
import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAgentName } from '../agents/use-agents';
import { api, byId } from '../api/client';
import { useRead } from '../api/queries';
import { Markdown } from '../chat/markdown';
import { Loaded } from '../ui/loaded';
import { Problem } from '../ui/problem';
import { Screen } from '../ui/screen';
import { DeleteButton } from './delete-button';
import { Readers } from './readers';
import { References } from './references';
import { BACK, originOf, type SkillDetail } from './skill';
import { type Edit, SourceEditor } from './source-editor';
import { useDraft } from './use-draft';

export function SkillScreen({ id }: { id: string }): ReactNode {
  const query = useRead(['skills', 'detail', id], () => api.GET('/api/skills/{id}', byId(id)));
  const [edit, setEdit, dropEdit] = useDraft<Edit>(`of ${id}`);
  const nameOf = useAgentName();
  const skill = query.data;
  const actions = skill?.file && !edit && (
    <Group gap="xs">
      {skill.source !== null && (
        <Button
          variant="default"
          leftSection={<Pencil size={15} />}
          onClick={() => setEdit({ source: skill.source ?? '', version: skill.version })}
        >
          Edit
        </Button>
      )}
      <DeleteButton skill={skill} />
    </Group>
  );
  const origin = skill && [originOf(skill, nameOf), skill.file].filter(Boolean).join(' · ');
  return (
    <Screen title={skill?.name ?? id} description={origin} back={BACK} action={actions}>
      {skill?.problem && <Problem error={{ message: skill.problem }} />}
      {skill?.warnings.map((warning) => (
        <Alert key={warning} color="yellow">
          {warning}
        </Alert>
      ))}
      {edit ? (
        <SourceEditor id={id} stored={skill} edit={edit} onChange={setEdit} onClose={dropEdit} />
      ) : (
        <Loaded query={query}>{(loaded) => <Reading skill={loaded} />}</Loaded>
      )}
    </Screen>
  );
}

function Reading({ skill }: { skill: SkillDetail }): ReactNode {
  return (
    <>
      {skill.description && <Text dir="auto">{skill.description}</Text>}
      {skill.body && (
        <Card>
          <Markdown text={skill.body} />
        </Card>
      )}
      <References skill={skill} />
      <Readers skill={skill} />
    </>
  );
}
