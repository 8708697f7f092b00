import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import type { Repository } from 'typeorm';
import { clip, Refusal } from '#libs/kernel';
import { Item } from '../queue/item.entity.js';
import { Draft, integrityOf } from './draft.entity.js';
import type { PluginFile } from './files.js';
import { type Holder, Holders } from './holders.service.js';

export interface DraftReport extends Omit<Draft, 'id'> {
  /** To be passed back with the approval. Null while it has faults. */
  integrity: string | null;
  holders: Holder[];
}

/** Proposed plugins, as they are read. */
@Injectable()
export class Drafts {
  constructor(
    @InjectRepository(Draft) private readonly drafts: Repository<Draft>,
    @InjectRepository(Item) private readonly items: Repository<Item>,
    private readonly holders: Holders,
  ) {}

  /** Null for an item of another kind. */
  async reportOn(id: string): Promise<DraftReport | null> {
    const draft = await this.drafts.findOneBy({ id });
    if (!draft) return null;
    const { revision, files, faults, offer } = draft;
    const holders = offer ? await this.holders.of(offer.summary) : [];
    return { revision, files, faults, offer, integrity: offer && integrityOf(offer), holders };
  }

  async liveFilesOf(name: string): Promise<PluginFile[]> {
    const item = await this.items.findOne({ where: { phase: 'live', title: name }, order: { id: 'DESC' } });
    if (!item)
      throw new Refusal('not-found', `No plugin that an agent wrote is installed as ${clip(name, 80)}.`);
    return (await this.drafts.findOneByOrFail({ id: item.id })).files;
  }
}
