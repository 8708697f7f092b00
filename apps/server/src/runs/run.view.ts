import { requestOf, type RunReport, type Step, type ToolCall } from '#libs/runs';
import type { RunDto, ToolCallDto, TraceDto } from './runs.dto.js';

export function runView({ run, status, draft, actionIds, usage }: RunReport): RunDto {
  return {
    id: run.id,
    conversationId: run.conversationId,
    agentId: run.agentId,
    requestId: requestOf(run),
    parentRunId: run.parentRunId,
    status,
    input: run.input,
    imageIds: run.imageIds,
    text: run.answer || (run.problem ?? ''),
    draft,
    problem: run.problem,
    actionIds,
    steps: run.steps,
    usage,
    createdAt: run.createdAt.toISOString(),
    finishedAt: run.finishedAt?.toISOString() ?? null,
  };
}

export function toolCallView(call: ToolCall): ToolCallDto {
  const { id, tool, args, detail, disclosure, delegatedTo, state, result, actionId, startedAt, finishedAt } =
    call;
  const durationMs = startedAt && finishedAt ? finishedAt.getTime() - startedAt.getTime() : null;
  return { id, tool, args, detail, disclosure, delegatedTo, state, result, actionId, durationMs };
}

export function traceView(report: RunReport, steps: Step[]): TraceDto {
  return {
    run: runView(report),
    steps: steps.flatMap(({ message: { modelCall, text, createdAt }, calls }) =>
      modelCall
        ? [{ ...modelCall, at: createdAt.toISOString(), text, toolCalls: calls.map(toolCallView) }]
        : [],
    ),
  };
}
