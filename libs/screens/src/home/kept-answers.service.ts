import { Injectable } from '@nestjs/common';
import { Clock, LiveEvents, Logger, messageOf, settlesWithin } from '#libs/kernel';
import type { ScreenEntry } from '#libs/plugin-guest';
import { type PluginScreens, readFrom, ScreenRegistry } from '../screen-registry.service.js';

const LIMIT_MS = 5_000;
const RETRY_MS = 60_000;
/** How long a brief read waits for an answer before it goes on without. */
export const BRIEF_MS = 250;
/** An answer that a brief read went without is held at least this long, for when that reader comes back. */
const LATE_KEPT_MS = 30_000;
const MAX_PER_PLUGIN = 100;

/** `full` waits for a fresh answer, `brief` only for a moment, and `known` takes any earlier one. */
export type Patience = 'full' | 'brief' | 'known';

export interface Question<T> {
  plugin: PluginScreens;
  entry: ScreenEntry;
  args: unknown[];
  /** With 0, it is asked on every read, after a failure too. */
  keepMs: number;
  /** Throws for an answer that cannot be used. */
  check(answer: unknown): T | Promise<T>;
}

export interface Kept<T> {
  /** The last answer that could be used. */
  good?: { value: T; at: Date };
  hasFailed: boolean;
  isPending: boolean;
  /** When a read would ask again. Absent where every read does. */
  dueAt?: Date;
}

interface Slot extends Pick<Kept<unknown>, 'good' | 'hasFailed'> {
  keepMs: number;
  heldUntil?: Date;
  flight?: Flight;
}

interface Flight {
  landed: Promise<void>;
  briefly: Promise<unknown>;
  wasMissed?: boolean;
  isOvertaken?: boolean;
}

/** What plugins answered for Home. Those who ask the same share one call and its answer. */
@Injectable()
export class KeptAnswers {
  /** An update registers the plugin anew, which leaves its old answers behind. */
  private slots = new WeakMap<PluginScreens, Map<string, Slot>>();

  constructor(
    private readonly registry: ScreenRegistry,
    private readonly clock: Clock,
    private readonly logger: Logger,
    events: LiveEvents,
  ) {
    events.subscribe(({ event }) => {
      if (event.type === 'profile.changed') this.slots = new WeakMap();
      if (event.type === 'screens.changed') this.outdate(event.plugin, event.isByOwner);
    });
  }

  async read<T>(question: Question<T>, patience: Patience): Promise<Kept<T>> {
    const slot = this.slotOf(question);
    const isHeld = slot.heldUntil !== undefined && slot.heldUntil > this.clock.now();
    const isKnown = slot.good !== undefined || slot.hasFailed;
    if (!isHeld && !(patience === 'known' && isKnown)) {
      const flight = (slot.flight ??= this.launch(question, slot));
      await (patience === 'brief' ? flight.briefly : flight.landed);
      if (slot.flight === flight) flight.wasMissed = true;
    }
    return {
      good: slot.good as Kept<T>['good'],
      hasFailed: slot.hasFailed,
      isPending: slot.flight !== undefined,
      dueAt: slot.keepMs > 0 ? slot.heldUntil : undefined,
    };
  }

  /** A map keeps the order of insertion, so its first key is the one that was used longest ago. */
  private slotOf({ plugin, entry, args, keepMs }: Question<unknown>): Slot {
    const slots = this.slots.get(plugin) ?? new Map<string, Slot>();
    this.slots.set(plugin, slots);
    const key = JSON.stringify([entry, args]);
    const slot = slots.get(key) ?? { keepMs, hasFailed: false };
    slots.delete(key);
    slots.set(key, slot);
    if (slots.size > MAX_PER_PLUGIN) slots.delete(slots.keys().next().value!);
    return slot;
  }

  private launch(question: Question<unknown>, slot: Slot): Flight {
    const landed = this.ask(question, slot).then(() => {
      const usualMs = slot.hasFailed && slot.keepMs > 0 ? RETRY_MS : slot.keepMs;
      const isOwed = slot.flight?.wasMissed && !slot.flight.isOvertaken;
      const heldMs = Math.max(usualMs, isOwed ? LATE_KEPT_MS : 0);
      slot.heldUntil = heldMs > 0 ? this.clock.fromNow(heldMs) : undefined;
      slot.flight = undefined;
    });
    return { landed, briefly: settlesWithin(BRIEF_MS, landed) };
  }

  /** A failure's cause goes only to the log, since it can quote the plugin's data. */
  private async ask(question: Question<unknown>, slot: Slot): Promise<void> {
    const { plugin, entry, args } = question;
    try {
      const value = await question.check(await readFrom(plugin, entry, args, LIMIT_MS));
      slot.good = { value, at: this.clock.now() };
      slot.hasFailed = false;
    } catch (error) {
      slot.hasFailed = true;
      const facts = { plugin: plugin.name, entry, id: args[0], problem: messageOf(error) };
      this.logger.warn('A plugin gave Home no answer', facts);
    }
  }

  /** Work that the owner did not ask for leaves a widget to its own schedule. */
  private outdate(name: string, isByOwner: boolean): void {
    const plugin = this.registry.get(name);
    if (!plugin) return;
    if (isByOwner) this.slots.delete(plugin);
    for (const slot of this.slots.get(plugin)?.values() ?? []) {
      if (slot.keepMs > 0) continue;
      slot.heldUntil = undefined;
      if (slot.flight) slot.flight.isOvertaken = true;
    }
  }
}
