import { Controller } from '@nestjs/common';
import {
  getThreatLinks,
  invalidField,
  MAX_LINKED_THREATS,
  type RequestOf,
  type ThreatLinks,
} from '#contracts';
import { Handles } from '#platform';
import { Links } from './links.service.js';

@Controller()
export class LinksController {
  constructor(private readonly links: Links) {}

  @Handles(getThreatLinks)
  threatLinks({
    caller,
    ids,
  }: RequestOf<typeof getThreatLinks>): Promise<Record<string, ThreatLinks>> {
    if (ids.length <= MAX_LINKED_THREATS) return this.links.of(caller, ids);
    throw invalidField('ids', `must have at most ${MAX_LINKED_THREATS} items`);
  }
}
