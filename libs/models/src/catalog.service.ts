import { Injectable } from '@nestjs/common';
import { Refusal, Scrubber } from '#libs/kernel';
import { type Endpoint, unreadableKey } from './accounts/account.js';
import { AccountsService } from './accounts/accounts.service.js';
import { type EndpointDraft, endpointOf } from './accounts/drafts.js';
import { faultOf } from './providers/faults.js';
import { listModels } from './providers/listing.js';

/** Asks a provider which models it has. That costs nothing, so no budget applies. */
@Injectable()
export class CatalogService {
  constructor(
    private readonly accounts: AccountsService,
    private readonly scrubber: Scrubber,
  ) {}

  async ofAccount(name: string): Promise<string[]> {
    const endpoint = await this.accounts.endpointOf(await this.accounts.get(name));
    if (!endpoint) throw new Refusal('conflict', unreadableKey(name));
    return this.ask(endpoint, this.scrubber);
  }

  /** For an account that is still being filled in. Its key may be a slip, so it is not remembered. */
  async ofDraft(draft: EndpointDraft): Promise<string[]> {
    const endpoint = endpointOf(draft);
    const scrubber = new Scrubber();
    if (endpoint.key) scrubber.add('key', endpoint.key);
    return this.ask(endpoint, scrubber);
  }

  private async ask(endpoint: Endpoint, scrubber: Scrubber): Promise<string[]> {
    try {
      return [...new Set(await listModels(endpoint))].toSorted();
    } catch (error) {
      const { description } = faultOf(error, (text) => scrubber.text(text));
      throw new Refusal('invalid', `${endpoint.baseUrl} ${description}`);
    }
  }
}
