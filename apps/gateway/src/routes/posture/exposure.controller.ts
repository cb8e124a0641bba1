import { Readable } from 'node:stream';
import { Controller, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  type AccountCaller,
  exportExposure,
  ExposureQuery,
  ExposureReply,
  type ExposureRequest,
  getExposureVex,
  invalidField,
  listExposure,
} from '#contracts';
import { Bus, currentContext, withRequestContext } from '#platform';
import { intelApi } from '../../access/access.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';

const CSV = 'text/csv; charset=utf-8';
const VEX = 'application/vnd.cyclonedx+json';

@Controller()
export class ExposureController {
  constructor(private readonly bus: Bus) {}

  @Route('GET /api/v1/intel/exposure', {
    summary: 'The open flaws in what you run, the most urgent first',
    access: intelApi({ tier: 'PRO', scope: 'posture:read' }),
    reply: ExposureReply,
    refuses: ['NOT_FOUND'],
    branded: true,
    produces: [CSV, VEX],
  })
  async list(
    @CurrentCaller() caller: AccountCaller,
    @Query() query: ExposureQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ExposureReply | Readable> {
    if (query.format === 'json') return this.bus.send(listExposure, { caller, query });
    if (query.cursor) throw invalidField('cursor', 'is for JSON only: an export has every match');
    const parts =
      query.format === 'csv'
        ? await this.csv({ caller, query })
        : [JSON.stringify(await this.bus.send(getExposureVex, { caller, query }))];
    void reply.type(query.format === 'csv' ? CSV : VEX);
    return Readable.from(parts, { objectMode: false });
  }

  /** A failure of the first part can still be answered. A later one breaks the connection. */
  private async csv({ caller, query }: ExposureRequest): Promise<AsyncIterable<string>> {
    const context = currentContext();
    const partAfter = (cursor?: string): Promise<{ text: string; next: string | null }> =>
      withRequestContext(context, () =>
        this.bus.send(exportExposure, { caller, query: { ...query, cursor } }),
      );
    const first = await partAfter();
    return (async function* parts(): AsyncGenerator<string> {
      for (let part = first; ; part = await partAfter(part.next)) {
        yield part.text;
        if (part.next === null) return;
      }
    })();
  }
}
