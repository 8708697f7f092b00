import type { output, ZodType } from 'zod';
import type { ApprovalContext, ToolContext } from './context.js';

/** What the owner is asked to approve. */
export interface ToolApprovalPayload {
  /** Everything that the call will do. */
  body: string;
  /** `verbatim` is shown whole, and `collapse` behind a control. */
  presentation: 'verbatim' | 'collapse';
}

/** Tells the trace that a lasting record was written. */
export interface ToolDisclosure {
  /** The record's content. */
  body: string;
  /** The record, in one line. */
  description: string;
  /** What names the record. */
  reference: string;
  /** The reference of a record that it replaces. */
  revisionOf?: string;
  /** The descriptions of records that it makes obsolete. */
  supersededDescriptions?: string[];
  /** Describes an edit in place. */
  revision?: { count: number; replacedDescription?: string; replacedPassages?: string[] };
}

/** The text that the model reads. Later runs read `replay` in its place. */
export type ToolOutput = string | { text: string; disclosure?: ToolDisclosure; replay?: string };

/** What a file in `src/tools` default-exports. The file's name is the tool's. */
export interface PluginTool<Parameters extends ZodType = ZodType, Output extends ToolOutput = ToolOutput> {
  /** Tells the model when to use it. */
  description: string;
  /** The arguments. */
  parameters: Parameters;
  /** A function makes every call wait for the owner, who sees what it returns. Null lets calls run at once. */
  approval:
    | ((
        args: output<Parameters>,
        context: ApprovalContext,
      ) => ToolApprovalPayload | Promise<ToolApprovalPayload>)
    | null;
  /** Does the work. */
  execute: (args: output<Parameters>, context: ToolContext) => Output | Promise<Output>;
  /** Making the same call twice does no harm, so one that timed out merely failed. */
  retryable?: boolean;
  /** How long a call may take: 5,000 unless set. */
  timeoutMs?: number;
  /** May run beside other concurrent calls of the same reply. Otherwise calls run in order. */
  concurrent?: boolean;
  /** Once later results of this kind have come, the model reads only this one's `replay`. */
  supersedable?: boolean;
  /** One line about the call, for the trace. */
  traceDetail?: (args: output<Parameters>) => string;
}

/** Returns the tool unchanged, with the type of its arguments inferred from `parameters`. */
export function defineTool<Parameters extends ZodType, Output extends ToolOutput>(
  tool: PluginTool<Parameters, Output>,
): PluginTool<Parameters, Output> {
  return tool;
}
