import { Readable } from 'node:stream';
import { Body, Controller, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  ApiError,
  type Caller,
  callerHasTier,
  exportIndicators,
  type ExportPage,
  IndicatorListReply,
  IndicatorQuery,
  invalidField,
  listIndicators,
  listRansomware,
  lookUpIndicators,
  LookupInput,
  LookupReply,
  RansomwareListReply,
  RansomwareQuery,
} from '#contracts';
import { Bus } from '#platform';
import { intelApi } from '../../access/access.js';
import { STORES_NOTHING } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';
import { EXPORT_TYPES, exportBody } from './export-body.js';

const access = intelApi({ tier: 'PRO', scope: 'intel:read', also: ['admin'], reads: true });

@Controller()
export class IndicatorsController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/v1/intel/iocs', {
    summary: 'Malicious addresses, domains, URLs and hashes, as a list or an export',
    access,
    reply: IndicatorListReply,
    branded: true,
    produces: Object.values(EXPORT_TYPES),
  })
  async list(
    @CurrentCaller() caller: Caller,
    @Query() query: IndicatorQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<IndicatorListReply | Readable> {
    const { format = 'json' } = query;
    if (format === 'json') return this.bus.send(listIndicators, { caller, query });
    if (format === 'stix' && !callerHasTier(caller, 'ENTERPRISE')) {
      throw new ApiError('TIER_REQUIRED', 'The STIX export needs the ENTERPRISE tier.');
    }
    if (query.cursor) throw invalidField('cursor', 'is for JSON only: an export has every match');
    const pageAfter = (after: string | null): Promise<ExportPage> =>
      this.bus.send(exportIndicators, { caller, query, format, after });
    // A failure here can still be answered. A later one breaks the connection, so none is mistaken for the end.
    const first = await pageAfter(null);
    void reply.type(EXPORT_TYPES[format]);
    return Readable.from(exportBody(format, first, pageAfter), { objectMode: false });
  }

  @Route('POST /api/v1/intel/iocs/lookup', {
    summary:
      'Check up to 1,000 values, or those in a text, against expired and withheld indicators too',
    access,
    audit: STORES_NOTHING,
    reply: LookupReply,
    branded: true,
  })
  lookUp(@CurrentCaller() caller: Caller, @Body() input: LookupInput): Promise<LookupReply> {
    return this.bus.send(lookUpIndicators, { caller, ...input });
  }

  @Route('GET /api/v1/intel/ransomware', {
    summary: 'Ransomware groups, the most active first',
    access,
    reply: RansomwareListReply,
    branded: true,
  })
  ransomware(
    @CurrentCaller() caller: Caller,
    @Query() query: RansomwareQuery,
  ): Promise<RansomwareListReply> {
    return this.bus.send(listRansomware, { caller, query });
  }
}
