import { Injectable } from '@nestjs/common';
import { type HostCall, Refusal } from '#libs/kernel';
import type { SecretListing, SecretsArea, SecretUseResult } from '#libs/plugin-sdk';
import { Consents } from './consents.service.js';
import { SecretCourier } from './courier.service.js';
import type { Destination } from './destinations.service.js';
import { isHttpKind } from './http-kinds.js';
import { type BindingDraft, bindingsOf, kindOf, nameOf, valueOf } from './inputs.js';
import { isKindOf, isOwnBinding, isWhollyOwn, serves } from './ownership.js';
import { isHeld } from './rules.js';
import { SecretStore, type StoredSecret } from './secret-store.service.js';
import { UseLog } from './use-log.service.js';

interface Plugin {
  name: string;
  uses: readonly string[];
  destinations(): Destination[];
}

@Injectable()
export class SecretsAreaProvider {
  constructor(
    private readonly store: SecretStore,
    private readonly courier: SecretCourier,
    private readonly consents: Consents,
    private readonly log: UseLog,
  ) {}

  viewFor(plugin: Plugin, call: HostCall): Omit<SecretsArea, 'registerDestination'> {
    const mustOwn = (secret: StoredSecret): void => checkOwn(plugin.name, secret);
    return {
      use: (name, kind, target) => this.use(plugin, call, name, kind, target),
      list: () => this.list(plugin.name),
      put: async (name, value, bindings) => {
        checkOwnerOnly(call, 'put');
        const draft = {
          name: nameOf(name),
          value: valueOf(value),
          bindings: ownBindingsOf(plugin, bindings),
        };
        await this.store.put({ ...draft, storedBy: plugin.name, actionId: call.actionId }, mustOwn);
      },
      rename: async (name, to) => {
        checkOwnerOnly(call, 'rename');
        return this.store.rename(nameOf(name), nameOf(to), mustOwn);
      },
      rebind: async (name, bindings) => {
        checkOwnerOnly(call, 'rebind');
        return this.store.rebind(nameOf(name), ownBindingsOf(plugin, bindings), (secret) => {
          mustOwn(secret);
          checkNotHidden(plugin.name, secret);
        });
      },
      delete: async (name) => {
        checkOwnerOnly(call, 'delete');
        return this.store.delete(nameOf(name), mustOwn);
      },
    };
  }

  private async use(
    plugin: Plugin,
    call: HostCall,
    secret: string,
    given: string,
    target: unknown,
  ): Promise<SecretUseResult> {
    const kind = kindOf(given);
    const destination = plugin.destinations().find((candidate) => candidate.kind === kind);
    if (!destination || !isKindOf(plugin.name, kind)) {
      return { refused: `${kind} is not a destination of the plugin ${plugin.name}.` };
    }
    return this.courier.use({ secret, plugin: plugin.name, destination, target }, call);
  }

  private async list(plugin: string): Promise<SecretListing[]> {
    const listings: SecretListing[] = [];
    for (const secret of await this.store.all()) {
      const bindings = secret.bindings.filter((binding) => serves(plugin, binding));
      if (bindings.length > 0) listings.push(await this.listingOf(plugin, { ...secret, bindings }));
    }
    return listings;
  }

  private async listingOf(plugin: string, secret: StoredSecret): Promise<SecretListing> {
    const consents = await this.consents.lasting(secret.bindings.map(({ id }) => id));
    const use = await this.log.latest(secret.id, plugin);
    return {
      name: secret.name,
      totp: false,
      bindings: secret.bindings.map(({ id, kind, target, rule }) => ({
        kind,
        target,
        rule,
        firstApprovedAt: consents.find(({ bindingId }) => bindingId === id)?.givenAt?.toISOString() ?? null,
        heldByPlugin: isHeld(kind),
      })),
      lastUse: use && {
        at: use.at.toISOString(),
        kind: use.kind,
        target: use.target,
        agentId: use.agentId,
        outcome: use.outcome,
      },
    };
  }
}

function checkOwnerOnly({ isOwnerOnly }: HostCall, method: string): void {
  if (isOwnerOnly) return;
  throw new Refusal('invalid', `secrets.${method} works only in the owner's own call of an ownerOnly tool.`);
}

function checkOwn(plugin: string, { name, bindings }: StoredSecret): void {
  if (isWhollyOwn(plugin, bindings)) return;
  throw new Refusal(
    'conflict',
    `The secret "${name}" is not bound to ${plugin} alone, so ${plugin} cannot change it. The owner can rebind or delete it in Settings → Secrets.`,
  );
}

/** Rebinding a value that the plugin has never been handed would be a way to read it. */
function checkNotHidden(plugin: string, { name, storedBy, bindings }: StoredSecret): void {
  if (storedBy === plugin || bindings.some(({ kind }) => isKindOf(plugin, kind))) return;
  throw new Refusal(
    'conflict',
    `The owner keeps the value of "${name}" from ${plugin}, so only the owner can rebind it, in Settings → Secrets.`,
  );
}

function ownBindingsOf({ name, uses }: Plugin, given: unknown): BindingDraft[] {
  const bindings = bindingsOf(given);
  if (bindings.length === 0) throw new Refusal('invalid', "A plugin's secret needs at least one binding.");
  for (const binding of bindings) {
    if (!isOwnBinding(name, binding)) {
      throw new Refusal(
        'invalid',
        `${name} cannot bind a secret to this ${binding.kind}: only to its own kinds, and to http.url or http.basic under its own name.`,
      );
    }
    if (isHttpKind(binding.kind) && !uses.includes('http')) {
      throw new Refusal('invalid', `${name} must have http in its uses to bind a secret to ${binding.kind}.`);
    }
  }
  return bindings;
}
