import { Body, Controller, Param } from '@nestjs/common';
import {
  type AccountCaller,
  deleteTag,
  listTags,
  TaggingInput,
  TaggingReply,
  tagIndicators,
  TagListReply,
  TagReply,
} from '#contracts';
import { Bus } from '#platform';
import { audited } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { read, write } from './own-indicators-access.js';
import { taggedIndicators, tagOf } from './snapshots.js';

@Controller()
export class TagsController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/v1/intel/iocs/tags', {
    summary: 'Your tags, and how many indicators have each',
    access: read,
    reply: TagListReply,
  })
  list(@CurrentCaller() caller: AccountCaller): Promise<TagListReply> {
    return this.bus.send(listTags, { caller });
  }

  @Route('POST /api/v1/intel/iocs/tags', {
    summary: 'Add tags to shared or private indicators, or remove them',
    access: write,
    audit: audited('indicator.tagged', { after: taggedIndicators }),
    refuses: ['CONFLICT'],
    reply: TaggingReply,
  })
  tag(@CurrentCaller() caller: AccountCaller, @Body() input: TaggingInput): Promise<TaggingReply> {
    return this.bus.send(tagIndicators, { caller, input });
  }

  @Route('DELETE /api/v1/intel/iocs/tags/:tag', {
    summary: 'Take a tag off every indicator',
    access: write,
    audit: audited('tag.deleted', { after: tagOf }),
    reply: TagReply,
  })
  delete(@CurrentCaller() caller: AccountCaller, @Param('tag') tag: string): Promise<TagReply> {
    return this.bus.send(deleteTag, { caller, tag });
  }
}
