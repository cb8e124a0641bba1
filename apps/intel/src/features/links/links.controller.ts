import { Controller } from '@nestjs/common';
import { DataSource } from 'typeorm';
import {
  type Caller,
  getTechniques,
  getThreatLinks,
  invalidField,
  MAX_LINKED_THREATS,
  type Technique,
  type ThreatLinks,
} from '#contracts';
import { Handles } from '#platform';
import { Links } from './links.service.js';
import { techniquesById } from './techniques.js';

@Controller()
export class LinksController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly links: Links,
  ) {}

  @Handles(getThreatLinks)
  threatLinks({
    caller,
    ids,
  }: {
    caller: Caller;
    ids: string[];
  }): Promise<Record<string, ThreatLinks>> {
    if (ids.length <= MAX_LINKED_THREATS) return this.links.of(caller, ids);
    throw invalidField('ids', `must have at most ${MAX_LINKED_THREATS} items`);
  }

  @Handles(getTechniques)
  async techniques({ ids }: { ids: string[] }): Promise<Technique[]> {
    return [...(await techniquesById(this.dataSource.manager, ids)).values()];
  }
}
