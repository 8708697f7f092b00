import type { INestApplicationContext } from '@nestjs/common';
import type { WidgetRequest } from '#libs/plugin-sdk';
import { PageQueries, readFrom, ScreenRegistry } from '#libs/screens';

const LIMIT_MS = 5_000;

/** A test's way into the reads behind a plugin's screens. Each runs read-only, as it does for the owner. */
export interface TestScreens {
  /** What a page is given: the answer as JSON, or a `pageFile` with its body as a Buffer. */
  query(name: string, params?: Record<string, string>): Promise<unknown>;
  /** What a block's or a glance's `produce` answers. */
  home(id: string): Promise<unknown>;
  /** What a widget's `produce` answers for exactly that size and those settings. */
  widget(id: string, request: WidgetRequest): Promise<unknown>;
}

export function testScreensOf(app: INestApplicationContext, plugin: string): TestScreens {
  const screens = app.get(ScreenRegistry).get(plugin)!;
  return {
    async query(name, params = {}) {
      const answer = await app.get(PageQueries).ask(plugin, name, params);
      return answer.kind === 'data' ? answer.data : answer.file;
    },
    home: (id) => readFrom(screens, 'home.produce', [id], LIMIT_MS),
    widget: (id, request) => readFrom(screens, 'widget.produce', [id, request], LIMIT_MS),
  };
}
