import type { RunDto, ToolCallDto, TraceDto } from '../api/dtos.js';
import { count, dollars, fields, indent, oneLine, paragraphs, when } from '../terminal/layout.js';
import { drawingText } from './drawing.view.js';

type Usage = NonNullable<RunDto['usage']>;

/** What the agent said, and why it got no further. */
export function runWords({ text, problem }: RunDto): string {
  return paragraphs(text, problem !== text && problem);
}

export function runDetails(run: RunDto): string {
  const facts = fields({
    Status: run.status,
    Agent: run.agentId,
    Conversation: run.conversationId,
    Started: when(run.createdAt),
    Used: run.usage && usageLine(run.usage),
    Approvals: run.actionIds.join('\n'),
    Message: oneLine(run.input),
  });
  return paragraphs(facts, runWords(run));
}

export function traceDetails({ run, steps }: TraceDto): string {
  const sections = steps.map((step, index) => {
    const heading = `Step ${index + 1}: ${step.model} at ${step.account}, ${step.durationMs} ms, ${usageLine(step.usage)}`;
    const lines = [
      ...step.warnings.map((warning) => `! ${warning}`),
      step.text,
      ...step.toolCalls.map(callDetails),
    ];
    return `${heading}\n${indent(lines.filter(Boolean).join('\n'))}`;
  });
  return paragraphs(runDetails(run), ...sections);
}

export function callLine({ tool, args, detail }: ToolCallDto): string {
  return oneLine(`→ ${tool} ${detail ?? JSON.stringify(args)}`);
}

export function outcomeLine({ state, result }: ToolCallDto): string {
  return oneLine(`${state === 'succeeded' ? '✓' : '✗'} ${forOwner(result ?? '')}`, 200);
}

/** The server puts `forAgent` first. Where such a result was cut, its end cannot be found. */
function forOwner(result: string): string {
  if (!result.startsWith('{"forAgent":')) return result;
  try {
    return JSON.stringify({ ...JSON.parse(result), forAgent: undefined });
  } catch {
    return '(a long result)';
  }
}

export function hasEnded({ state }: ToolCallDto): boolean {
  return state === 'succeeded' || state === 'failed';
}

export function callDetails(call: ToolCallDto): string {
  const timing = call.durationMs === null ? '' : ` (${call.durationMs} ms)`;
  const lines = [
    hasEnded(call) ? (drawingText(call) ?? outcomeLine(call)) : call.state,
    call.disclosure && oneLine(`Recorded ${call.disclosure.reference}: ${call.disclosure.description}`, 200),
    call.delegatedTo && `In conversation ${call.delegatedTo}`,
  ];
  return `${callLine(call)}${timing}\n${indent(lines.filter(Boolean).join('\n'))}`;
}

function usageLine({ inputTokens, cachedTokens, outputTokens, costUsd }: Usage): string {
  const tokens = `${count(inputTokens)} tokens in (${count(cachedTokens)} cached), ${count(outputTokens)} out`;
  return costUsd === null ? tokens : `${tokens}, ${dollars(costUsd)}`;
}
