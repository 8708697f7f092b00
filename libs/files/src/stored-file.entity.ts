import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { FileKind } from '#libs/plugin-sdk';

/** Its bytes are at `files/<sha256>` under the home, shared by every row with that hash. */
@Entity('files')
export class StoredFile {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  kind!: FileKind;

  @Column('text')
  mime!: string;

  @Column('text', { nullable: true })
  filename!: string | null;

  @Column('text', { nullable: true })
  caption!: string | null;

  @Column('integer')
  sizeBytes!: number;

  @Column('text')
  sha256!: string;

  @Column('uuid', { nullable: true })
  conversationId!: string | null;

  /** The plugin that saved it, or null for the owner. */
  @Column('text', { nullable: true })
  plugin!: string | null;

  @Column('text', { nullable: true })
  surface!: string | null;

  @Column('text', { nullable: true })
  chatId!: string | null;

  @Column('text', { nullable: true })
  messageId!: string | null;

  /** The name of the first version, which the later ones share. */
  @Column('text', { nullable: true })
  series!: string | null;

  @Column('integer', { nullable: true })
  version!: number | null;

  @Column('tsvector', { select: false })
  words?: string;

  @Column('timestamptz')
  createdAt!: Date;
}
