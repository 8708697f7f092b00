import { Injectable } from '@nestjs/common';
import { clean, clip, Clock, type HostCall, type Json, messageOf, newId, Scrubber } from '#libs/kernel';
import type { SecretOutcome, SecretUseResult } from '#libs/plugin-sdk';
import { RateLimit } from '../rate-limit.js';
import { Vault } from '../vault.service.js';
import type { Binding } from './binding.entity.js';
import { Consents } from './consents.service.js';
import { type Destination, Destinations } from './destinations.service.js';
import { nameOf, targetOf } from './inputs.js';
import { isHeld, stricterOf } from './rules.js';
import { SecretStore } from './secret-store.service.js';
import { UseLog } from './use-log.service.js';

const MAX_NOTE_LENGTH = 1_000;
/** Each attempt is a row of the log. */
const ATTEMPTS_PER_MINUTE = 600;

interface Errand {
  secret: string;
  plugin: string;
  destination: Destination;
  target: unknown;
}

type Withheld = Exclude<SecretUseResult, { done: true }>;

/** The only way out of the vault for an owner's secret. */
@Injectable()
export class SecretCourier {
  private readonly attempts: RateLimit;

  constructor(
    private readonly store: SecretStore,
    private readonly consents: Consents,
    private readonly destinations: Destinations,
    private readonly vault: Vault,
    private readonly log: UseLog,
    private readonly scrubber: Scrubber,
    clock: Clock,
  ) {
    this.attempts = new RateLimit(ATTEMPTS_PER_MINUTE, clock);
  }

  /** Finds the binding, applies its rule, reads the vault and delivers, and logs how that ended. */
  async use(errand: Errand, call: HostCall): Promise<SecretUseResult> {
    const { plugin, destination } = errand;
    const { kind } = destination;
    const name = nameOf(errand.secret);
    const target = targetOf(errand.target);
    if (!this.attempts.take(plugin)) {
      return {
        refused: `A plugin can ask for secrets ${ATTEMPTS_PER_MINUTE} times a minute. Wait, and try again.`,
      };
    }
    const secret = await this.store.find(name);
    const use = newId();
    const shown = { secret: this.scrubber.text(name), plugin, kind, target: this.scrubber.json(target) };
    const record = (outcome: SecretOutcome, note: string | null = null): Promise<void> =>
      this.log.record({
        ...shown,
        id: use,
        secretId: secret?.id ?? null,
        agentId: call.agentId ?? null,
        outcome,
        note,
      });
    const withhold = async (result: Withheld): Promise<Withheld> => {
      await ('pending' in result ? record('pending') : record('refused', result.refused));
      return result;
    };

    const binding = await coveringBinding(secret?.bindings ?? [], destination, target);
    if (!secret || !binding) {
      // The same words whether or not the secret exists, so that a plugin cannot probe for names.
      const place = `${kind} ${JSON.stringify(shown.target)}`;
      return withhold({
        refused: `No secret "${shown.secret}" is bound to ${place}. The owner can bind one in Settings → Secrets.`,
      });
    }

    const rule = stricterOf(binding.rule, destination.maxRule);
    if (rule !== 'pre-approved') {
      const describe = (): Promise<string | null> => this.destinations.wordsOf(destination, target);
      const answer = await this.consents.obtain(binding.id, { ...shown, rule }, describe, call);
      if (answer.kind === 'pending') return withhold({ pending: answer.actionId });
      if (answer.kind === 'no') return withhold({ refused: answer.reason });
    }

    // Logged first, so that no crash can leave a delivery out of the log.
    await record(isHeld(kind) ? 'held' : 'delivered');
    const fault = await this.deliver(secret, (value) => destination.deliver(value, target, use));
    if (fault === undefined) return { done: true, use };
    await this.log.markFailed(use, fault);
    return { refused: fault };
  }

  /** What went wrong, if anything did. */
  private async deliver(
    { name, valueId }: { name: string; valueId: string },
    handOver: (value: string) => Promise<unknown>,
  ): Promise<string | undefined> {
    const value = await this.vault.reveal(valueId);
    if (value === undefined) {
      return `The secret "${name}" cannot be decrypted. Restore vault.key in Steward's home, or enter it again.`;
    }
    try {
      await handOver(value);
      return undefined;
    } catch (error) {
      // The scrubber passes over a short value.
      const cause = this.scrubber.text(messageOf(error).replaceAll(value, () => `‹secret:${name}›`));
      return clip(clean(`The secret "${name}" could not be delivered: ${cause}`), MAX_NOTE_LENGTH);
    }
  }
}

/** A check that throws, or answers anything but `true`, is a no. */
async function coveringBinding(
  bindings: Binding[],
  destination: Destination,
  asked: Json,
): Promise<Binding | undefined> {
  for (const binding of bindings.filter(({ kind }) => kind === destination.kind)) {
    const verdict = await destination.checkTarget(structuredClone(asked), binding.target).catch(() => false);
    if (verdict === true) return binding;
  }
  return undefined;
}
