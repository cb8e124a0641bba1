import { Controller, type OnModuleInit, Param, Query, Req, Res } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { brandOf, notFound, taxiiObjects, type TaxiiPage, TaxiiQuery } from '#contracts';
import { Bus } from '#platform';
import { intelApi } from '../../access/access.js';
import { Route } from '../../http/route.js';
import type { RouteOptions } from '../../openapi/route-options.js';
import { EXPORT_TYPES } from './export-body.js';
import { speakTaxii, TAXII_TYPE } from './taxii-protocol.js';

const access = intelApi({ tier: 'ENTERPRISE', scope: 'intel:read', basic: true });
const taxii = (summary: string): RouteOptions => ({
  summary: `TAXII: ${summary}`,
  access,
  produces: [TAXII_TYPE],
});

const COLLECTION = {
  id: '7b1f0f62-3c4d-4a8e-9d55-2f6c1b9a0e41',
  alias: 'indicators',
  title: 'Indicators',
  description: 'Active malicious addresses, domains, URLs and file hashes.',
  can_read: true,
  can_write: false,
  media_types: [EXPORT_TYPES.stix],
};

const Reply = Res({ passthrough: true });

/** TAXII 2.1, read-only, with one API root and one collection. */
@Controller()
export class TaxiiController implements OnModuleInit {
  constructor(
    private readonly bus: Bus,
    private readonly host: HttpAdapterHost,
  ) {}

  onModuleInit(): void {
    speakTaxii(this.host.httpAdapter.getInstance<FastifyInstance>());
  }

  @Route('GET /taxii2', taxii('discovery'))
  discovery(@Req() { protocol, host, caller }: FastifyRequest): object {
    const brand = brandOf(caller);
    const contact = brand?.contact ?? brand?.website ?? undefined;
    const root = `${protocol}://${host}/taxii2/intel/`;
    return { title: brand?.name ?? 'Bartizan', contact, default: root, api_roots: [root] };
  }

  @Route('GET /taxii2/intel', taxii('the API root'))
  root(): object {
    return {
      title: 'Threat intelligence',
      versions: [TAXII_TYPE],
      max_content_length: 1024 * 1024,
    };
  }

  @Route('GET /taxii2/intel/collections', taxii('collections'))
  collections(): object {
    return { collections: [COLLECTION] };
  }

  @Route('GET /taxii2/intel/collections/:collection', taxii('a collection'))
  collection(@Param('collection') collection: string): object {
    if (![COLLECTION.id, COLLECTION.alias].includes(collection)) throw notFound('collection');
    return COLLECTION;
  }

  @Route('GET /taxii2/intel/collections/:collection/objects', taxii('objects, oldest first'))
  async objects(
    @Param('collection') collection: string,
    @Query() query: TaxiiQuery,
    @Reply reply: FastifyReply,
  ): Promise<string> {
    return envelope(await this.page(collection, query, reply));
  }

  @Route('GET /taxii2/intel/collections/:collection/manifest', taxii('the manifest'))
  async manifest(
    @Param('collection') collection: string,
    @Query() query: TaxiiQuery,
    @Reply reply: FastifyReply,
  ): Promise<object> {
    const { objects, next } = await this.page(collection, query, reply);
    const records = objects.map(({ id, added }) => ({
      id,
      date_added: added,
      version: added,
      media_type: EXPORT_TYPES.stix,
    }));
    return { more: next !== null, next: next ?? undefined, objects: records };
  }

  @Route('GET /taxii2/intel/collections/:collection/objects/:id', taxii('one object'))
  async object(
    @Param('collection') collection: string,
    @Param('id') id: string,
    @Query() query: TaxiiQuery,
    @Reply reply: FastifyReply,
  ): Promise<string> {
    return envelope(await this.one(collection, id, query, reply));
  }

  @Route(
    'GET /taxii2/intel/collections/:collection/objects/:id/versions',
    taxii("an object's versions"),
  )
  async versions(
    @Param('collection') collection: string,
    @Param('id') id: string,
    @Query() query: TaxiiQuery,
    @Reply reply: FastifyReply,
  ): Promise<object> {
    const { objects } = await this.one(collection, id, query, reply);
    return { more: false, versions: objects.map(({ added }) => added) };
  }

  private async one(
    collection: string,
    id: string,
    query: TaxiiQuery,
    reply: FastifyReply,
  ): Promise<TaxiiPage> {
    const page = await this.page(
      collection,
      { ...query, next: undefined, 'match[id]': [id] },
      reply,
    );
    if (page.objects.length === 0) throw notFound('object');
    return page;
  }

  private async page(
    collection: string,
    query: TaxiiQuery,
    reply: FastifyReply,
  ): Promise<TaxiiPage> {
    this.collection(collection);
    const page = await this.bus.send(taxiiObjects, { brand: brandOf(reply.request.caller), query });
    const [first, last] = [page.objects[0], page.objects.at(-1)];
    if (first && last) {
      void reply.headers({
        'x-taxii-date-added-first': first.added,
        'x-taxii-date-added-last': last.added,
      });
    }
    return page;
  }
}

/** `objects` is there even when it is empty, because Elastic reads it unguarded. */
function envelope({ objects, identity, next }: TaxiiPage): string {
  const paging = next === null ? '"more":false' : `"more":true,"next":"${next}"`;
  const all = [...(identity ? [identity] : []), ...objects.map(({ json }) => json)];
  return `{${paging},"objects":[${all.join()}]}`;
}
