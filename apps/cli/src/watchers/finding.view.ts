import type { FindingDto } from '../../../server/src/watchers/findings.dto.js';
import type { AlertOfferDto } from '../../../server/src/watchers/offers.dto.js';
import { section } from '../plugins/plugin.view.js';
import { type Columns, fields, oneLine, paragraphs, when } from '../terminal/layout.js';

const LINE_LENGTH = 500;

export const FINDING_COLUMNS: Columns<FindingDto> = {
  id: ({ id }) => id,
  severity: ({ severity }) => severity,
  state: ({ state }) => state,
  watcher: ({ watcherId }) => watcherId,
  finding: ({ line }) => line,
};

export function findingText(finding: FindingDto): string {
  const { line, watcherId, key, severity, state, subject, raisedAt, lastSeenAt, snoozedUntil, actions } =
    finding;
  return paragraphs(
    oneLine(line, LINE_LENGTH),
    fields({
      Watcher: oneLine(watcherId),
      Key: oneLine(key),
      About: subject && oneLine(subject),
      Severity: severity,
      State: snoozedUntil ? `${state} until ${when(snoozedUntil)}` : state,
      Since: when(raisedAt),
      'Last seen': when(lastSeenAt),
    }),
    section(
      `Take one with: steward findings act ${finding.id} <number>`,
      actions.map((action, index) => `${index + 1}. ${action.label}${needsOf(action)}`),
    ),
  );
}

function needsOf({ confirm, targets }: AlertOfferDto): string {
  const field = targets[0]?.field;
  if (field) return ` (with --value: ${field.label}, ${field.type})`;
  return confirm ? ` (with --yes: ${confirm})` : '';
}
