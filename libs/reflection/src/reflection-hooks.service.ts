import { Injectable } from '@nestjs/common';
import type { Json } from '#libs/kernel';
import type { ReflectionTarget } from '#libs/plugin-guest';

export interface HookContext {
  /** Capped and labelled, ready for the prompt. */
  text: string;
  /** Set when the text may be a stranger's. What is distilled with it in view is then marked. */
  untrustedSource: string | null;
}

/** Neither method rejects, and either may take minutes. After a crash, one may be called again. */
export interface ReflectionListener {
  before(target: ReflectionTarget): Promise<HookContext | null>;
  after(target: ReflectionTarget, output: Json): Promise<void>;
}

/** How the libraries above take part in a reflection. One that is skipped calls nothing here. */
@Injectable()
export class ReflectionHooks {
  private readonly listeners: ReflectionListener[] = [];

  register(listener: ReflectionListener): void {
    this.listeners.push(listener);
  }

  async before(target: ReflectionTarget): Promise<HookContext[]> {
    const contexts = await Promise.all(this.listeners.map((listener) => listener.before(target)));
    return contexts.filter((context) => context !== null);
  }

  async after(target: ReflectionTarget, output: Json): Promise<void> {
    await Promise.all(this.listeners.map((listener) => listener.after(target, output)));
  }
}
