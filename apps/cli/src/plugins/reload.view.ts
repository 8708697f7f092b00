import type { PluginReloadDto } from '../api/dtos.js';
import { indent, paragraphs } from '../terminal/layout.js';
import { cardText, faultText, section } from './plugin.view.js';
import { approveCommand } from './stage-approval.js';

const OUTCOMES: Record<PluginReloadDto['status'], string> = {
  unchanged: 'is unchanged',
  reloaded: 'is reloaded',
  staged: 'waits for your approval',
  refused: 'is refused, and stays as it was',
  gone: 'is no longer in its folder, and stays as it was',
};

/** `isTrusted` says whether the installed version is. */
export function reloadText(
  { name, folder, status, notes, faults, card }: PluginReloadDto,
  isTrusted: boolean,
): string {
  const faultLines = faults.flatMap((fault) => [faultText(fault), `Fix: ${fault.fix}`]);
  const title = `${name} ${OUTCOMES[status]} (${folder}).`;
  const heading = section(title, [...notes, ...faultLines]) ?? title;
  if (!card) return heading;
  return paragraphs(
    heading,
    indent(cardText(card, isTrusted)),
    'To approve it, run:',
    indent(approveCommand(card, isTrusted)),
  );
}
