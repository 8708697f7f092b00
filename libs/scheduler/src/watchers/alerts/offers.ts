import { hashOf, toJson } from '#libs/kernel';
import type { FindingEntity } from '../findings/finding.entity.js';
import type { FoundAction, FoundField } from '../findings/result.js';
import type { Watcher } from '../watcher.js';

const REVISION_LENGTH = 12;

/** One finding's part in a button. The page names these, and never a tool. */
export interface Target {
  findingId: string;
  index: number;
  /** Changes when the action does, so that a press cannot do something other than what was on the screen. */
  revision: string;
  subject: string;
  field: FoundField | null;
}

/** A button. */
export interface Offer {
  kind: FoundAction['kind'];
  label: string;
  /** Heads a form. */
  title: string | null;
  route: string | null;
  confirm: string | null;
  isDanger: boolean;
  targets: Target[];
}

type Origin = Pick<Watcher, 'owner' | 'routeTo'>;

interface Offered {
  action: FoundAction;
  offer: Offer;
}

export function actionsOf({ body }: FindingEntity): FoundAction[] {
  return body.actions?.length ? body.actions : [{ kind: 'ask' }];
}

export function revisionOf(action: FoundAction): string {
  return hashOf(toJson(action)).slice(0, REVISION_LENGTH);
}

export function isOwnTool({ owner }: Origin, tool: string): boolean {
  return tool.startsWith(`${owner}.`);
}

export function offersOf(finding: FindingEntity, origin: Origin): Offer[] {
  return offeredBy(finding, origin).map(({ offer }) => offer);
}

/**
 * The buttons of a row of several, and those that stay with each finding. Fills of one tool become one form. A run is
 * about one finding, and so is an `open` unless all lead to the same place.
 */
export function offersOfGroup(
  findings: FindingEntity[],
  origin: Origin,
): { shared: Offer[]; own: Offer[][] } {
  const offered = findings.map((finding) => offeredBy(finding, origin));
  const alike = Map.groupBy(offered.flat(), purposeOf);
  const shared = [...alike.values()].filter((same) => isShared(same, findings.length));
  const merged = new Set(shared.flat());
  const staysToo = ({ action }: Offered): boolean => action.kind === 'dismiss';
  return {
    shared: shared.map((same) => mergedOffer(same)),
    own: offered.map((list) =>
      list.filter((one) => !merged.has(one) || staysToo(one)).map(({ offer }) => offer),
    ),
  };
}

function offeredBy(finding: FindingEntity, origin: Origin): Offered[] {
  const subject = finding.body.subject?.label || finding.body.title;
  return actionsOf(finding).flatMap((action, index) => {
    const route = action.kind === 'open' ? routeOf(action, origin) : null;
    const isUsable = 'tool' in action ? isOwnTool(origin, action.tool) : route !== undefined;
    if (!isUsable) return [];
    const field = action.kind === 'fill' ? action.field : null;
    const offer: Offer = {
      kind: action.kind,
      label: action.label ?? 'Ask about it',
      title: (action.kind === 'fill' && action.title) || null,
      route: route ?? null,
      confirm: (action.kind === 'run' && action.confirm) || null,
      isDanger: action.kind === 'run' && action.tone === 'danger',
      targets: [{ findingId: finding.id, index, revision: revisionOf(action), subject, field }],
    };
    return [{ action, offer }];
  });
}

function routeOf(
  { place, page, item }: FoundAction & { kind: 'open' },
  { routeTo }: Origin,
): string | undefined {
  return place === 'files' ? '/files' : routeTo?.({ page: page ?? undefined, item: item ?? undefined });
}

function purposeOf({ action, offer }: Offered): string {
  return `${action.kind} ${'tool' in action ? action.tool : offer.route}`;
}

function isShared(same: Offered[], groupSize: number): boolean {
  const kind = same[0]?.action.kind;
  return kind === 'open' ? same.length >= groupSize : kind !== 'run';
}

function mergedOffer(same: Offered[]): Offer {
  const [{ action, offer }] = same as [Offered];
  const label = (action.kind === 'fill' && action.groupLabel) || offer.label;
  return { ...offer, label, targets: same.flatMap((one) => one.offer.targets) };
}
