import { Injectable } from '@nestjs/common';
import { type Json, Refusal } from '#libs/kernel';
import type { ViewDescriptor, WorkspaceFiles } from '#libs/plugin-sdk';
import { RecentCalls, type WholeCall } from '#libs/runs';
import { ScreenRegistry } from '../screen-registry.service.js';
import { type CanvasTabs, canvasTabs, OPEN, SHOW } from './canvas-tabs.js';
import { type DrawnView, viewOfShown } from './shown-view.js';
import { shownBy } from './shown.js';

export type PluginView = ViewDescriptor & { plugin: string };

export interface Drawing extends DrawnView, Pick<WholeCall, 'id' | 'tool' | 'actionId' | 'finishedAt'> {
  title: string;
  /** Whose view it is. */
  plugin: string | null;
  /** What the call was about, where its arguments say so in a line. */
  subject: string | null;
}

const MAX_SUBJECT_LENGTH = 300;

/** The canvas has no rows of its own: it is a reading of a conversation's tool calls. */
@Injectable()
export class Canvas {
  constructor(
    private readonly registry: ScreenRegistry,
    private readonly calls: RecentCalls,
  ) {}

  views(): PluginView[] {
    return this.registry
      .list()
      .flatMap(({ name, views }) => views.map((view) => ({ ...view, plugin: name })));
  }

  workspaces(): (WorkspaceFiles & { plugin: string })[] {
    return this.registry.list().flatMap(({ name, files }) => (files ? { ...files, plugin: name } : []));
  }

  async tabs(conversationId: string): Promise<CanvasTabs> {
    const views = this.views();
    const calls = await this.calls.outlines(conversationId);
    return canvasTabs(calls, (tool) => views.find((view) => view.tool === tool));
  }

  async drawing(conversationId: string, callId: string): Promise<Drawing> {
    const { id, tool, args, state, output, actionId, finishedAt } = await this.calls.get(
      conversationId,
      callId,
    );
    const view = this.views().find((candidate) => candidate.tool === tool);
    if (state !== 'succeeded' && !(view?.renderer === 'envelope' && actionId))
      throw new Refusal('conflict', `This call of ${tool} has no result to draw.`);

    const call = { id, tool, actionId, finishedAt };
    if (tool === SHOW || tool === OPEN) {
      const { title } = output as { title: string };
      const drawn = tool === SHOW ? viewOfShown(shownBy(args)) : { renderer: 'file', map: {}, data: output };
      return { ...call, ...drawn, title, plugin: null, subject: null };
    }
    const { renderer = 'structured', map = {}, title = tool, plugin = null } = view ?? {};
    return { ...call, renderer, map, title, plugin, subject: subjectOf(args), data: forOwner(output) };
  }
}

function forOwner(output: Json): Json {
  if (typeof output !== 'object' || output === null || !('forAgent' in output)) return output;
  const { forAgent: _hidden, ...shown } = output;
  return shown;
}

function subjectOf(args: Json): string | null {
  const [first] = Object.values(args ?? {}).filter((value) => typeof value === 'string');
  return first && first.length <= MAX_SUBJECT_LENGTH ? first : null;
}
