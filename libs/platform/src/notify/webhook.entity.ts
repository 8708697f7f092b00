import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { WebhookFormat } from './webhook-request.js';

/** The table has one row, or none. The address is a secret, since an ntfy topic's name is its password. */
@Entity('webhook')
export class WebhookEntity {
  @PrimaryColumn('text')
  id!: string;

  @Column('text')
  format!: WebhookFormat;

  @Column('text')
  host!: string;

  @Column('uuid')
  urlSecretId!: string;

  @Column('uuid', { nullable: true })
  tokenSecretId!: string | null;
}
