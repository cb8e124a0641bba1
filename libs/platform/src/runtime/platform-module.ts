import { type DynamicModule, Module, type Provider, type Type } from '@nestjs/common';
import { DataSource, EntityManager } from 'typeorm';
import { Egress } from '../egress/egress.js';
import { Jobs } from '../jobs/jobs.js';
import { Leases } from '../jobs/leases.js';
import { Limiter } from '../limits/limiter.js';
import { Log } from '../logging/log.js';
import { Metrics } from '../observability/metrics.js';
import { Settings } from '../settings/settings.js';
import { Bus } from '../transport/bus.js';
import { Platform } from './platform.js';

@Module({})
class PlatformModule {}

export interface AppParts {
  name: string;
  module: Type;
  hasStorage: boolean;
  /** Values that only the command line knows. */
  extra?: Provider[];
}

/** The root of one app: its own module, with the platform's parts available for injection. */
export function rootModule(platform: Platform, app: AppParts): DynamicModule {
  const providers: Provider[] = [
    { provide: Platform, useValue: platform },
    { provide: Settings, useValue: platform.settings },
    { provide: Log, useValue: platform.log.of(app.name) },
    { provide: Bus, useValue: platform.bus },
    { provide: Limiter, useValue: platform.limiter },
    { provide: Metrics, useValue: platform.metrics },
    { provide: Egress, useValue: platform.egress },
    ...(app.hasStorage ? storageProviders(platform) : []),
    ...(app.extra ?? []),
  ];
  return {
    module: PlatformModule,
    global: true,
    imports: [app.module],
    providers,
    exports: providers,
  };
}

function storageProviders({ database, jobs }: Platform): Provider[] {
  if (!database) throw new Error('A service with storage was started without a database.');
  return [
    { provide: DataSource, useValue: database.dataSource },
    { provide: EntityManager, useValue: database.dataSource.manager },
    { provide: Jobs, useValue: jobs },
    { provide: Leases, useValue: new Leases(database.dataSource) },
  ];
}
