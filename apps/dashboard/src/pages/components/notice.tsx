import { Alert, Group, Stack, Text } from '@mantine/core';
import { CircleAlert, CircleCheck, Clock, Globe, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NoticeComponent } from '#libs/plugin-sdk';
import { colorOf, inkOf } from '../../draw/tones';
import { textOf } from '../../draw/values';
import { CallButton } from '../acts/call-button';
import { Outcomes } from '../acts/outcomes';
import { useCalls } from '../acts/use-calls';
import type { Drawn } from '../page-context';
import { holds } from '../refs';
import { RouteButton } from '../route-button';

const NAMED_ICONS = { globe: Globe, clock: Clock, alert: TriangleAlert };
const TONE_ICONS = {
  good: CircleCheck,
  warning: TriangleAlert,
  critical: CircleAlert,
  neutral: Info,
  accent: Info,
};

export function Notice({ component, data }: Drawn<NoticeComponent>): ReactNode {
  const { title, note, tone = 'neutral', icon, link, action } = component;
  const calls = useCalls();
  const text = textOf(data, component.text) || component.empty;
  if (!text) return null;

  const isQuiet = component.look === 'quiet';
  const Icon = icon ? NAMED_ICONS[icon] : TONE_ICONS[tone];
  const look = isQuiet ? ({ size: 'compact-sm', variant: 'subtle' } as const) : ({ size: 'xs' } as const);
  const content = (
    <Group gap="6px 10px" flex={1}>
      <Text size="sm" flex={isQuiet ? '0 1 auto' : '1 1 16rem'} dir="auto" style={{ whiteSpace: 'pre-line' }}>
        {isQuiet && title && <strong>{title} </strong>}
        {text} {note}
      </Text>
      {link && holds(link.when, data) && (
        <RouteButton to={link.to} data={data} {...look}>
          {textOf(data, link.label) || 'Open'}
        </RouteButton>
      )}
      {action && <CallButton calls={calls} call={{ action, name: 'notice', subject: { data } }} {...look} />}
    </Group>
  );
  return (
    <Stack gap="xs">
      {isQuiet ? (
        <Group gap={8} wrap="nowrap" c={inkOf(tone) ?? 'dimmed'}>
          {icon && <Icon size={15} />}
          {content}
        </Group>
      ) : (
        <Alert
          role="note"
          color={colorOf(tone)}
          title={title}
          icon={<Icon size={18} />}
          radius="lg"
          py="sm"
          styles={{ icon: { marginTop: !title && (link ?? action) ? 5 : 0 } }}
        >
          {content}
        </Alert>
      )}
      <Outcomes calls={calls} />
    </Stack>
  );
}
