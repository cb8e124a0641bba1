import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A small named value: the revision of something cached, or how far some work has come. */
@Entity({ schema: 'intel', name: 'markers' })
export class Marker {
  @PrimaryColumn('text')
  name!: string;

  @Column('text')
  value!: string;
}
