import { Lifetime, Log, migrate, Settings } from '#platform';
import { connectAllSchemas, takeDataFolder } from '../runtime/storage.js';

export function runMigrate(): Promise<void> {
  return Lifetime.run(async (lifetime) => {
    const settings = new Settings(process.env);
    await takeDataFolder(settings, lifetime);
    const applied = await migrate(await connectAllSchemas(settings, Log.open(settings), lifetime));
    for (const name of applied) console.log(`Applied ${name}`);
    console.log('The database is up to date.');
  });
}
