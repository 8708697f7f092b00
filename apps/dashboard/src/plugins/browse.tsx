import { Anchor, Badge, Button, Group, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { api, type Schemas } from '../api/client';
import { useAction, useRead, useSubmit } from '../api/queries';
import { Loaded } from '../ui/loaded';
import { Problem } from '../ui/problem';
import { Row, Rows } from '../ui/rows';
import { Section } from '../ui/screen';
import type { Navigation } from './use-plugins';

type Installable = Schemas['InstallableDto'];

const SHOWN_AT_ONCE = 12;

const BADGES: Partial<Record<Installable['standing'], ReactNode>> = {
  installed: <Badge>Installed</Badge>,
  taken: <Badge color="gray">Name taken</Badge>,
};

export function Browse({ navigation }: { navigation: Navigation }): ReactNode {
  const shipped = useRead(['plugins', 'shipped'], () => api.GET('/api/browse/shipped'));
  const catalogue = useRead(['plugins', 'catalogue'], () => api.GET('/api/browse/catalogue'));
  return (
    <Section title="Browse" description="These come with Steward. You read and approve them like any other.">
      <Loaded query={shipped}>{(plugins) => <Listings plugins={plugins} navigation={navigation} />}</Loaded>
      <Loaded query={catalogue}>
        {(view) => (view.url ? <Catalogue {...view} navigation={navigation} /> : <AddCatalogue />)}
      </Loaded>
    </Section>
  );
}

function Catalogue(props: Schemas['CatalogueDto'] & { navigation: Navigation }): ReactNode {
  const { url, problem, plugins, navigation } = props;
  const [sought, setSought] = useState('');
  const forget = useAction(() => api.DELETE('/api/browse/catalogue'));
  const found = plugins.filter(({ name, description }) =>
    `${name} ${description}`.toLowerCase().includes(sought.trim().toLowerCase()),
  );
  return (
    <>
      <Group justify="space-between" wrap="nowrap" mt="xs">
        <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
          From {url}, in its own words. Steward has not checked them.
        </Text>
        <Button variant="subtle" color="gray" size="xs" flex="none" onClick={() => forget.mutate()}>
          Remove catalogue
        </Button>
      </Group>
      <Problem error={problem ? { message: problem } : null} />
      {plugins.length > SHOWN_AT_ONCE && (
        <TextInput
          type="search"
          aria-label="Search the catalogue"
          placeholder={`Search ${plugins.length} plugins`}
          value={sought}
          onChange={({ target }) => setSought(target.value)}
        />
      )}
      {!problem && <Listings plugins={found.slice(0, SHOWN_AT_ONCE)} navigation={navigation} />}
    </>
  );
}

function AddCatalogue(): ReactNode {
  const [url, setUrl] = useState<string>();
  const add = useSubmit(() => api.PUT('/api/browse/catalogue', { body: { url: url ?? '' } }));
  if (url === undefined) {
    return (
      <Anchor component="button" size="sm" w="fit-content" onClick={() => setUrl('')}>
        Add a catalogue of other people's plugins
      </Anchor>
    );
  }
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        add.mutate();
      }}
    >
      <Group align="flex-end" gap="xs" wrap="nowrap" mb="xs">
        <TextInput
          autoFocus
          flex={1}
          type="url"
          label="Catalogue address"
          placeholder="https://example.org/plugins.json"
          value={url}
          onChange={({ target }) => setUrl(target.value)}
        />
        <Button type="submit" variant="default" loading={add.isPending} disabled={!url}>
          Add catalogue
        </Button>
      </Group>
      <Problem error={add.error} />
    </form>
  );
}

function Listings({ plugins, navigation }: { plugins: Installable[]; navigation: Navigation }): ReactNode {
  if (plugins.length === 0) return <Text size="sm">No plugins found.</Text>;
  return (
    <Rows>
      {plugins.map((plugin, index) => (
        <Listing key={`${plugin.spec} ${index}`} plugin={plugin} navigation={navigation} />
      ))}
    </Rows>
  );
}

function Listing({ plugin, navigation }: { plugin: Installable; navigation: Navigation }): ReactNode {
  const { name, version, description, author, spec, standing } = plugin;
  const stage = useAction(() => api.POST('/api/plugin-stages', { body: { spec } }), navigation.showCard);
  const label = standing === 'update' ? 'Read the update' : 'Read it';
  const end = BADGES[standing] ?? (
    <Button
      variant="default"
      size="xs"
      aria-label={`${label}: ${name}`}
      loading={stage.isPending}
      onClick={() => stage.mutate()}
    >
      {label}
    </Button>
  );
  return (
    <Row facts={[spec === name ? version : spec, author && `by ${author}`]} end={end}>
      <b>{name}</b>
      <Text size="sm">{description}</Text>
    </Row>
  );
}
