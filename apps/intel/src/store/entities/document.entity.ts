import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import type { DocumentType } from '../../records/document.js';

/** Reference data, one row for each record of a source. */
@Entity({ schema: 'intel', name: 'documents' })
@Index('documents_by_key', { synchronize: false })
export class StoredDocument {
  @PrimaryColumn('text')
  type!: DocumentType;

  @PrimaryColumn('text', { collation: 'C' })
  source!: string;

  @PrimaryColumn('text', { collation: 'C' })
  id!: string;

  /** Higher is newer: the source's version number, or its date in milliseconds. */
  @Column('double precision')
  version!: number;

  @Column('text')
  digest!: string;

  /** What it is looked up by, such as a CVE id or a package. */
  @Column('text', { array: true })
  keys!: string[];

  /** Null once withdrawn. The row stays, so that an older copy cannot bring it back. */
  @Column('json', { nullable: true })
  body!: object | null;
}
