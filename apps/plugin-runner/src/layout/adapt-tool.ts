import * as z from 'zod';
import { type PluginConfig, type PluginTool, PluginToolFailureError } from '#libs/layout-sdk';
import { type GuestToolDefinition, MAX_PREVIEW_LENGTH, telling, ToolFailure } from '#libs/plugin-guest';
import { describeIssues, type EffectDescription, type ToolContext, ToolRefusal } from '#libs/plugin-sdk';
import { approvalContextOf, toolContextOf } from './contexts.js';

const DEFAULT_TIMEOUT_MS = 5_000;

const payload = z.object({ body: z.string().min(1), presentation: z.enum(['verbatim', 'collapse']) });

/** A layout tool as the gate takes it. `concurrent` only permits, and a run makes its calls in order anyway. */
export function adaptTool(
  name: string,
  tool: PluginTool,
  config: PluginConfig,
): GuestToolDefinition<ToolContext> {
  const { description, parameters, timeoutMs = DEFAULT_TIMEOUT_MS, traceDetail } = tool;
  return {
    name,
    description,
    tier: tool.approval ? 'gated' : 'auto',
    input: parameters,
    timeoutMs,
    traceDetail,
    conduct: {
      isRetryable: tool.retryable,
      isSupersedable: tool.supersedable,
      haltsOnFault: true,
      answersInText: true,
    },
    async describe(input, { steward }, given) {
      return effectOf(given, await tool.approval?.(input, await approvalContextOf(config, steward)));
    },
    async execute(input, { steward }) {
      try {
        return checkedOutput(await tool.execute(input, await toolContextOf(config, steward)));
      } catch (error) {
        throw error instanceof PluginToolFailureError
          ? new ToolFailure(error.failure.kind, error.message)
          : error;
      }
    },
  };
}

/** The payload is in the envelope, so a record that changes before the effect voids the approval. */
function effectOf(args: unknown, rendered: unknown): EffectDescription {
  const { data, error } = payload.safeParse(rendered);
  if (error) throw new Error(`Its approval must return { body, presentation }: ${describeIssues(error)}.`);
  const { body, presentation } = data;
  if (body.length > MAX_PREVIEW_LENGTH) {
    throw new ToolRefusal(
      `The owner was not asked, since the request takes ${body.length} characters and at most ${MAX_PREVIEW_LENGTH} can be shown. Do less in one call.`,
    );
  }
  return { envelope: { args, body, presentation }, preview: body, isFolded: presentation === 'collapse' };
}

function checkedOutput(output: unknown): unknown {
  if (typeof output === 'string') return output;
  const { data, error } = telling.safeParse(output);
  if (data) return data;
  throw new Error(`The tool ran, but returned neither text nor { text }: ${describeIssues(error)}.`);
}
