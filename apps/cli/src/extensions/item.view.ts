import { cardText, faultText, section, summaryText } from '../plugins/plugin.view.js';
import { type Columns, fields, indent, oneLine, paragraphs, when } from '../terminal/layout.js';
import { literal } from '../terminal/printable.js';
import { howToDecide, untrustedText } from '../views/approval.view.js';
import type { DraftDto, ItemDetailDto, ItemDto } from './dtos.js';

export const ITEM_COLUMNS: Columns<ItemDto> = {
  id: ({ id }) => id,
  kind: ({ kind }) => kind,
  phase: (item) => phaseOf(item),
  changed: ({ updatedAt }) => when(updatedAt),
  title: ({ title }) => title,
};

export function itemText(item: ItemDetailDto, grantTo: string[] = []): string {
  const { id, kind, phase, title, detail, fix, report, askedBy, agentId, runId, draft, history } = item;
  return paragraphs(
    fields({
      [kind]: oneLine(title),
      phase: phaseOf(item),
      'asked by': askedBy,
      'done by': agentId,
      run: runId,
    }),
    quoted(detail),
    fix,
    report && `Report:\n${indent(report, '│ ')}`,
    section(
      'History:',
      history.map(({ at, phase: then, note }) => `${when(at)} ${then}: ${note}`),
    ),
    draft && draftText(draft),
    untrustedText(item.untrusted),
    ...item.actionIds.map(howToDecide),
    phase === 'proposed' && draft && howToApply(id, draft, grantTo),
  );
}

function phaseOf({ phase, actionIds }: ItemDto): string {
  return actionIds.length > 0 ? `${phase}, needs your approval` : phase;
}

/** Behind a margin, so that no line of it can pass for one of Steward's. */
function quoted(text: string): string {
  return indent(literal(text.replace(/\n$/, '')), '│ ');
}

function draftText({ files, faults, offer }: DraftDto): string {
  return paragraphs(
    ...files.map(({ path, text }) => `${literal(oneLine(path, Infinity))}\n${quoted(text)}`),
    section('Faults:', faults.map(faultText)),
    offer && cardText(offer.card, false),
    offer && summaryText(offer.summary),
  );
}

function howToApply(id: string, { integrity, holders }: DraftDto, grantTo: string[]): string {
  const grants = grantTo.map((agent) => ` --grant ${agent}`).join('');
  return paragraphs(
    section(
      'These agents would get it, so name each with --grant or narrow its grant:',
      holders.map(({ agentId, entries }) => `${agentId}, by ${entries.join(', ')}`),
    ),
    `It is not installed. To install it as shown, run this, with --grant <agent> for each agent that is to have it:`,
    indent(`steward plugins apply ${id} --integrity ${integrity}${grants}`),
  );
}
