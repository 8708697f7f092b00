import { Badge, Card, Checkbox, Group, SimpleGrid, Stack, TagsInput, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { useRead } from '../api/queries';
import { Loaded } from '../ui/loaded';
import { covers } from './grant';

type Tool = Schemas['ToolDto'];

interface Props {
  grant: string[];
  onChange: (grant: string[]) => void;
}

/** The checkboxes and the list of patterns are two views of the same grant. */
export function GrantPicker({ grant, onChange }: Props): ReactNode {
  const query = useRead(['tools'], () => api.GET('/api/tools'));
  const tools = query.data?.filter(({ ownerOnly }) => !ownerOnly) ?? [];

  /** Taking one tool out of a pattern turns the pattern into the names of the others. */
  function withdraw(name: string): void {
    const othersIn = (entry: string): string[] =>
      tools.map((tool) => tool.name).filter((other) => other !== name && covers(entry, other));
    onChange([...new Set(grant.flatMap((entry) => (covers(entry, name) ? othersIn(entry) : [entry])))]);
  }

  return (
    <>
      <Loaded query={query}>
        {() =>
          Array.from(
            Map.groupBy(tools, ({ plugin }) => plugin),
            ([plugin, family]) => (
              <Card key={plugin}>
                <Stack gap="sm">
                  <Text size="sm" fw={600}>
                    {plugin}
                  </Text>
                  <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
                    {family.map((tool) => (
                      <Checkbox
                        key={tool.name}
                        label={<ToolLabel tool={tool} />}
                        description={
                          <Text span inherit lineClamp={2}>
                            {tool.description}
                          </Text>
                        }
                        checked={grant.some((entry) => covers(entry, tool.name))}
                        onChange={({ target }) =>
                          target.checked ? onChange([...grant, tool.name]) : withdraw(tool.name)
                        }
                      />
                    ))}
                  </SimpleGrid>
                </Stack>
              </Card>
            ),
          )
        }
      </Loaded>
      <TagsInput
        label="The grant, as written in the file"
        description="A plugin's name, or a pattern such as memory.*, also covers tools added later. End one with ? if the agent can do without it."
        value={grant}
        onChange={onChange}
      />
    </>
  );
}

function ToolLabel({ tool }: { tool: Tool }): ReactNode {
  return (
    <Group component="span" gap={6}>
      {tool.name}
      {tool.tier === 'gated' && (
        <Badge component="span" color="orange" size="sm">
          Asks first
        </Badge>
      )}
    </Group>
  );
}
