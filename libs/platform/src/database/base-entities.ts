import { Column, Generated, PrimaryColumn } from 'typeorm';

export abstract class SerialEntity {
  @PrimaryColumn('text')
  id!: string;

  /** The order of insertion, which lists page by. */
  @Column('bigint')
  @Generated('increment')
  position!: string;
}

export abstract class OwnedEntity extends SerialEntity {
  @Column('text', { name: 'account_id' })
  accountId!: string;
}
