import { declaredHost, HOOK_PERMISSIONS, type HookSet, MAX_HOSTS, PRIORITIES } from '#libs/plugin-guest';
import type { NetworkUse } from '#libs/plugin-sdk';
import { FLAG, oneOf, text } from './rules.js';
import type { Section } from './section.js';

const RETIRED_PERMISSIONS = {
  read_db: 'read_user_facts or read_memories',
  write_db: "the plugin's own data folder",
  write_mind_queue: 'output_mind_queue',
};

const MAX_PRIORITY = oneOf(PRIORITIES, 'high');

export interface Reach extends Pick<HookSet, 'permissions' | 'maxPriority'> {
  network: NetworkUse[];
}

/** The permissions, the priority cap and the hosts. */
export function readReach(top: Section): Reach {
  const section = top.section('permissions', 'Its list of permissions', 'llm: true');
  const permissions = HOOK_PERMISSIONS.filter((permission) => section.optional(permission, FLAG));
  for (const [retired, successor] of Object.entries(RETIRED_PERMISSIONS)) {
    if (!section.has(retired)) continue;
    section.warn(retired, `The permission ${retired} is retired, and allows nothing. Use ${successor}.`);
  }
  const maxPriority = maxPriorityOf(top, section);
  section.finish();

  const network = hostsOf(top);
  if (network.length > 0 && !permissions.includes('network')) {
    top.fault(
      'hosts',
      'names hosts, but lacks the network permission.',
      'Add network: true under permissions.',
    );
  }
  if (top.isEmpty('hosts') && permissions.includes('network')) {
    section.warn('network', 'It asks for the network but names no host. List those it needs under hosts:.');
  }
  return { permissions, maxPriority, network };
}

function maxPriorityOf(top: Section, permissions: Section): Reach['maxPriority'] {
  const [outer, inner] = [top, permissions].map((section) => section.optional('max_priority', MAX_PRIORITY));
  if (outer && inner && outer !== inner) {
    top.fault('max_priority', `gives max_priority as both ${outer} and ${inner}.`, 'Keep one of the two.');
  }
  return outer ?? inner ?? 'high';
}

function hostsOf(top: Section): NetworkUse[] {
  const list = { noun: 'Host', limit: MAX_HOSTS, example: 'api.example.com', shorthand: 'host' };
  const uses = top.items('hosts', list).flatMap((section) => {
    const host = section.required('host', text(253, list.example));
    const why = section.optional('why', text(1_000, 'To fetch the forecast')) || 'No reason is given.';
    section.finish();
    const { data } = declaredHost.safeParse({ host, why });
    if (host !== undefined && !data) {
      const fix =
        'Give a bare name, such as api.example.com or "*.example.com", with no scheme, port or path.';
      section.fault('host', `is "${host}", which is not the name of a host.`, fix);
    }
    return data ?? [];
  });
  return [...new Map(uses.map((use) => [use.host, use])).values()];
}
