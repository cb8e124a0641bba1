import type { EntityManager, EntityTarget } from 'typeorm';
import { ApiError } from '#contracts';
import { lockedTransaction } from '#platform';

interface Owned {
  accountId: string;
}

/** Stores the row, unless its account already has as many of the kind as it may. */
export function insertWithinLimit(
  manager: EntityManager,
  entity: EntityTarget<Owned>,
  row: Owned,
  cap: { most: number; of: string },
): Promise<void> {
  const { accountId } = row;
  return lockedTransaction(manager, `posture ${accountId}`, async (db) => {
    if ((await db.countBy(entity, { accountId })) >= cap.most) {
      const message = `An account may have ${cap.most} ${cap.of}. Delete one first.`;
      throw new ApiError('CONFLICT', message);
    }
    await db.insert(entity, row);
  });
}
