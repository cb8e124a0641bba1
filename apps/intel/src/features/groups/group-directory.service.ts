import { Injectable } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { utcDay } from '#contracts';
import { documentsOfType } from '../../store/queries/documents.js';
import { DIRECTORY_REVISION, RevisionCache } from '../../store/queries/markers.js';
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

  constructor(private readonly db: EntityManager) {}

  current(): Promise<GroupDirectory> {
    // Its counts of recent victims move on with the days.
    return this.directory.current(this.db, utcDay(Date.now()));
  }
}
