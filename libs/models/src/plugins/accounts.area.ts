import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type HostCall, parseInput, Refusal } from '#libs/kernel';
import type { AccountsArea, ProviderAccountListing, ResolvedProvider } from '#libs/plugin-sdk';
import { type Account, ACCOUNT_NAME, type Endpoint, unreadableKey } from '../accounts/account.js';
import { AccountsService } from '../accounts/accounts.service.js';
import { PRESETS } from '../accounts/presets.js';
import { AccountBindings } from './account-bindings.service.js';
import { Pictures } from './pictures.service.js';

const MAX_REFERENCE_BYTES = 30 * 1024 * 1024;

const accountId = z.string().regex(ACCOUNT_NAME, "it is not an account's name");
const modelName = z.string().trim().max(300).nullish();

const reference = z.object({
  bytes: z.custom<Uint8Array>((given) => ArrayBuffer.isView(given), 'it must be a Buffer'),
  mime: z.enum(['image/png', 'image/jpeg', 'image/webp', 'image/gif']),
});

const pictureRequest = z.object({
  prompt: z.string().trim().min(1).max(32_000),
  references: z
    .array(reference)
    .max(16)
    .refine(
      (all) => all.reduce((sum, { bytes }) => sum + bytes.byteLength, 0) <= MAX_REFERENCE_BYTES,
      'together they are larger than the limit of 30 MiB',
    )
    .default([]),
  size: z.enum(['1024x1024', '1024x1536', '1536x1024']).optional(),
  model: modelName,
  signal: z.instanceof(AbortSignal).optional(),
});

@Injectable()
export class AccountsAreaProvider {
  constructor(
    private readonly accounts: AccountsService,
    private readonly bindings: AccountBindings,
    private readonly pictures: Pictures,
  ) {}

  viewFor(plugin: { name: string }, call: HostCall): AccountsArea {
    return {
      list: () => this.accounts.known().map(listingOf),
      resolve: async (id, model) => {
        const { account, endpoint } = await this.bound(id, plugin.name);
        return providerOf(endpoint, parseInput('The model', modelName, model) || account.model);
      },
      generateCodexImage: async (id, given) => {
        const { model, signal, ...picture } = parseInput('The picture', pictureRequest, given);
        const { account, endpoint } = await this.bound(id, plugin.name);
        return this.pictures.draw({
          ...picture,
          account,
          endpoint,
          model: model || account.model,
          agentId: call.agentId ?? `plugin:${plugin.name}`,
          runId: call.provenance?.().runId ?? null,
          signal: AbortSignal.any([signal, call.signal].filter((one) => one !== undefined)),
        });
      },
      withCodexProfile: async () => {
        throw new Refusal(
          'invalid',
          'Steward has no Codex profiles. Use generateCodexImage for a picture, or resolve for a key.',
        );
      },
      bind: async (id) => {
        if (!call.isOwnerOnly) {
          throw new Refusal(
            'invalid',
            "accounts.bind works only in the owner's own call of an ownerOnly tool.",
          );
        }
        await this.bindings.bind(parseInput('The account', accountId, id), plugin.name);
      },
    };
  }

  private async bound(id: unknown, plugin: string): Promise<{ account: Account; endpoint: Endpoint }> {
    const account = await this.bindings.boundAccount(parseInput('The account', accountId, id), plugin);
    const endpoint = await this.accounts.endpointOf(account);
    if (!endpoint) throw new Refusal('conflict', unreadableKey(account.name));
    return { account, endpoint };
  }
}

function listingOf({ name, provider, hasKey, model, baseUrl }: Account): ProviderAccountListing {
  const configured = hasKey || !PRESETS[provider].needsKey;
  return { id: name, label: name, kind: provider, enabled: true, configured, defaultModel: model, baseUrl };
}

function providerOf({ provider, baseUrl, key }: Endpoint, model: string): ResolvedProvider {
  return { kind: provider, baseUrl, credentialKind: key ? 'api-key' : 'none', secret: key ?? '', model };
}
