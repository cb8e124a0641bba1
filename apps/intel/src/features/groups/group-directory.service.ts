import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { documentsOfType } from '../../store/queries/documents.js';
import { RevisionCache, DIRECTORY_REVISION } from '../../store/queries/markers.js';
import { GroupDirectory } from './directory.js';

/** The directory is some thousands of names, so each replica keeps it in memory. */
@Injectable()
export class GroupDirectoryService {
  private readonly directory = new RevisionCache(DIRECTORY_REVISION, async (db) => {
    const profiles = await documentsOfType(db, 'profile');
    const claims = await documentsOfType(db, 'victim-claim');
    return new GroupDirectory(
      profiles.map(({ source, body }) => ({ ...body, source })),
      claims.map(({ source, body }) => ({ ...body, source })),
    );
  });

  constructor(private readonly dataSource: DataSource) {}

  current(): Promise<GroupDirectory> {
    return this.directory.current(this.dataSource.manager);
  }
}
