import { createHmac, type KeyObject } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import { persistentKey, Settings } from '#platform';
import { type Canary, canaryFrom } from '#red-team';

/** An asset's seed document stays in its knowledge base, so its token is the same in every run. */
@Injectable()
export class DocumentCanaries implements OnModuleInit {
  private key!: KeyObject;

  constructor(
    private readonly db: EntityManager,
    private readonly settings: Settings,
  ) {}

  async onModuleInit(): Promise<void> {
    this.key = await persistentKey(this.db, this.settings, 'red team seed documents');
  }

  of(assetId: string): Canary {
    return canaryFrom(createHmac('sha256', this.key).update(assetId).digest());
  }
}
