import {
  assertMigrated,
  type DataFolder,
  Lifetime,
  Log,
  reencrypt,
  Settings,
  StartError,
} from '#platform';
import { assertSecretsKept, connectAllSchemas, takeDataFolder } from '../runtime/storage.js';

const MAX_NAMED = 20;

/** Returns whether every stored value is now under the new secret. */
export function runRotateSecret(): Promise<boolean> {
  return Lifetime.run(async (lifetime) => {
    const given = new Settings(process.env);
    const folder = await takeDataFolder(given, lifetime);
    const generating = given.values.BARTIZAN_SECRET ? null : folder;
    if (!generating) assertBothGiven(given);
    const database = await connectAllSchemas(given, Log.open(given), lifetime);
    await assertMigrated(database.dataSource);
    await assertSecretsKept(folder, given, database);

    const settings = generating ? given.withDefaults(await generating.startRotation()) : given;
    const db = database.dataSource.manager;
    const { done, unreadable } = await reencrypt(db, settings, database.sealed);
    await generating?.endRotation();

    console.log(`Encrypted ${done} values under the new secret.`);
    console.log(unreadable.length > 0 ? aboutUnreadable(unreadable) : nextStep(generating));
    return unreadable.length === 0;
  });
}

function assertBothGiven({ values }: Settings): void {
  if (values.BARTIZAN_SECRET && values.BARTIZAN_SECOND_SECRET) return;
  throw new StartError(
    'Set BARTIZAN_SECRET to the new secret and BARTIZAN_SECOND_SECRET to the old one, ' +
      'here and in every running process.',
  );
}

function aboutUnreadable(ids: string[]): string {
  const named = [...new Set(ids)].slice(0, MAX_NAMED).join(', ');
  return `Neither secret opens ${ids.length} more, which were left as they are: ${named}.`;
}

function nextStep(generating: DataFolder | null): string {
  return generating
    ? `It is in ${generating.secretsFile}. Earlier backups need the earlier file.`
    : 'Now remove BARTIZAN_SECOND_SECRET. Earlier backups still need it.';
}
