import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Assets } from '#libs/files';
import { clean } from '#libs/kernel';
import type { WidgetDescriptor } from '#libs/plugin-guest';
import { type Choice, WIDGET_OPTIONS_MAX, type WidgetBody } from '#libs/plugin-sdk';
import { routeToPage } from '../../pages/page-entries.js';
import { type PluginScreens, ScreenRegistry } from '../../screen-registry.service.js';
import { checked, firstOf, line } from '../answer-fields.js';
import { KeptAnswers } from '../kept-answers.service.js';
import { checkedBody, type DrawnBody } from './bodies.js';
import type { Widget } from './widget.js';

const OPTIONS_KEPT_MS = 60_000;
const IMAGE_SIZE = 64;

const choices = firstOf(
  WIDGET_OPTIONS_MAX,
  z.object({ value: z.string().max(200).transform(clean), label: line(200) }),
);

/** The widgets that plugins declare. */
@Injectable()
export class PluginWidgets {
  constructor(
    private readonly registry: ScreenRegistry,
    private readonly answers: KeptAnswers,
    private readonly assets: Assets,
  ) {}

  list(): Widget[] {
    return this.registry.list().flatMap((plugin) => plugin.widgets.map((one) => this.widgetOf(plugin, one)));
  }

  private widgetOf(plugin: PluginScreens, descriptor: WidgetDescriptor): Widget {
    const { id, link, refreshSeconds } = descriptor;
    const startsNowhere = !plugin.uses.includes('owner:places');
    return {
      ...descriptor,
      settings: descriptor.settings.map((field) =>
        field.kind === 'place' ? { ...field, startsNowhere } : field,
      ),
      plugin: plugin.name,
      route: routeToPage(plugin, link?.page) ?? null,
      isOffered: true,
      readBody: (request, patience) =>
        this.answers.read(
          {
            plugin,
            entry: 'widget.produce',
            args: [id, request],
            keepMs: refreshSeconds * 1000,
            check: (answer) => this.withImages(plugin.name, checkedBody(answer, request.size)),
          },
          patience,
        ),
      readOptions: (key, patience) =>
        this.answers.read(
          {
            plugin,
            entry: 'widget.options',
            args: [id, key],
            keepMs: OPTIONS_KEPT_MS,
            check: checkedChoices,
          },
          patience,
        ),
    };
  }

  private async withImages(plugin: string, body: WidgetBody | null): Promise<DrawnBody | null> {
    if (body?.kind !== 'list') return body;
    const rows = body.rows.map(async ({ image, ...row }) => {
      const png =
        image && (await this.assets.picture(plugin, image.asset, IMAGE_SIZE).catch(() => undefined));
      return { ...row, imageUrl: png && `data:image/png;base64,${png.toString('base64')}` };
    });
    return { ...body, rows: await Promise.all(rows) };
  }
}

function checkedChoices(answer: unknown): Choice[] {
  const given = checked(choices, answer) ?? [];
  return given.filter(({ value }, index) => given.findIndex((other) => other.value === value) === index);
}
