import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Json } from '#libs/kernel';

/** One value that the owner gave a hook plugin. A password has a `secretId` in place of a value. */
@Entity('hook_settings')
export class StoredSetting {
  @PrimaryColumn('text')
  plugin!: string;

  @PrimaryColumn('text')
  key!: string;

  @Column('json', { nullable: true })
  value!: Json;

  @Column('uuid', { nullable: true })
  secretId!: string | null;
}
