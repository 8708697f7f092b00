import type { BindingReportDto, SecretDto, SecretUseDto } from '../api/dtos.js';
import { type Columns, fields, paragraphs, table, when } from '../terminal/layout.js';

const BINDING_COLUMNS: Columns<BindingReportDto & { number: number }> = {
  '#': ({ number }) => number,
  kind: ({ kind }) => kind,
  rule: ({ rule, ruleInForce }) => ruleInForce ?? `${rule} (its plugin is off)`,
  approved: ({ firstApprovedAt }) => firstApprovedAt && when(firstApprovedAt),
  where: ({ where, target }) => where ?? JSON.stringify(target),
};

export function lastUseView(use: SecretUseDto | null): string {
  return use ? `${when(use.at)}, ${use.outcome}` : 'never';
}

export function secretView({ name, storedAt, storedBy, bindings, lastUse }: SecretDto): string {
  const numbered = bindings.map((binding, index) => ({ ...binding, number: index + 1 }));
  return paragraphs(
    fields({ name, stored: when(storedAt), through: storedBy, 'last use': lastUseView(lastUse) }),
    table(
      numbered,
      BINDING_COLUMNS,
      'It is bound to nothing, so no plugin can use it. See: steward secrets bind --help',
    ),
  );
}
