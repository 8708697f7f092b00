import { Combobox, Group, Modal, Text, TextInput, useCombobox } from '@mantine/core';
import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useLocation } from 'wouter';
import { Problem } from '../ui/problem';
import { type Destination, useDestinations } from './use-destinations';

export function Palette({ isOpen, onClose }: { isOpen: boolean; onClose: () => void }): ReactNode {
  return (
    <Modal.Root opened={isOpen} onClose={onClose} size="lg" radius="lg" yOffset="12dvh" padding="xs">
      <Modal.Overlay />
      <Modal.Content aria-label="Go to">
        {/* A chat that finishes loading behind it would take the focus, and with it what is typed. */}
        <Modal.Body onBlur={({ target, relatedTarget }) => isOpen && relatedTarget && target.focus()}>
          <Finder onDone={onClose} />
        </Modal.Body>
      </Modal.Content>
    </Modal.Root>
  );
}

function Finder({ onDone }: { onDone: () => void }): ReactNode {
  const [typed, setTyped] = useState('');
  const [, navigate] = useLocation();
  const { groups, isSearching, error } = useDestinations(typed);
  const combobox = useCombobox({ opened: true });
  const { selectFirstOption } = combobox;
  const first = groups[0]?.destinations[0]?.href;
  useEffect(() => void selectFirstOption(), [selectFirstOption, first, typed]);

  function go(href: string): void {
    navigate(href);
    onDone();
  }

  return (
    <Combobox store={combobox} onOptionSubmit={go}>
      <Combobox.EventsTarget withExpandedAttribute>
        <TextInput
          data-autofocus
          size="md"
          aria-label="Go to a page, an agent or a chat"
          placeholder="Go to a page, an agent or a chat"
          maxLength={500}
          leftSection={<Search size={17} />}
          value={typed}
          onKeyDown={({ key }) => key === 'Escape' && onDone()}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Combobox.EventsTarget>
      <Combobox.Options aria-label="Results" mt="xs" mah="56dvh" style={{ overflowY: 'auto' }}>
        {groups.map(({ title, destinations }) => (
          <Combobox.Group key={title} label={title}>
            {destinations.map((destination) => (
              <Option key={destination.href} {...destination} />
            ))}
          </Combobox.Group>
        ))}
      </Combobox.Options>
      {groups.length === 0 && !error && (
        <Text role="status" size="sm" c="dimmed" ta="center" py="md">
          {isSearching ? 'Looking…' : 'Nothing has those words.'}
        </Text>
      )}
      <Problem error={error} />
    </Combobox>
  );
}

function Option({ href, label, description, icon }: Destination): ReactNode {
  return (
    <Combobox.Option value={href}>
      <Group gap="sm" wrap="nowrap">
        <Group w={20} justify="center" flex="none">
          {icon}
        </Group>
        <div style={{ minWidth: 0 }}>
          <Text size="sm" truncate>
            {label}
          </Text>
          <Text size="xs" truncate>
            {description}
          </Text>
        </div>
      </Group>
    </Combobox.Option>
  );
}
