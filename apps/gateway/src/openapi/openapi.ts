import type { INestApplication } from '@nestjs/common';
import { ApiProperty, DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { ErrorBody, FIELD_SCHEMAS, isRecord } from '#contracts';
import { toSchema } from './document-route.js';

for (const { prototype, name, schema } of FIELD_SCHEMAS) ApiProperty(schema)(prototype, name);

export function isDocsRoute(url: string): boolean {
  return url === '/openapi.json' || url === '/docs' || url.startsWith('/docs/');
}

export function describeApi(app: INestApplication): OpenAPIObject {
  const apiKey = { type: 'apiKey', in: 'header', name: 'X-API-Key' } as const;
  const outline = new DocumentBuilder()
    .setTitle('Bartizan')
    .setDescription(
      'Threat intelligence and AI security. Every reply has an `x-request-id`. ' +
        'To act within one of your tenants, send its id as `X-Tenant-Id`.',
    )
    .setVersion('4.0')
    .setLicense('Apache-2.0', 'https://www.apache.org/licenses/LICENSE-2.0')
    .addServer('/')
    .addSecurity('bearer', { type: 'http', scheme: 'bearer', description: 'A token or a key.' })
    .addSecurity('apiKey', { ...apiKey, description: 'A key that begins with `svc_`.' })
    .addSecurity('adminKey', { ...apiKey, description: 'BARTIZAN_ADMIN_KEY.' })
    .build();
  const document = SwaggerModule.createDocument(app, outline, {
    operationIdFactory: (controller, method) => `${controller.replace('Controller', '')}_${method}`,
  });
  const schemas = { ...document.components?.schemas, Error: toSchema(ErrorBody) };
  return withNullInEnums({ ...document, components: { ...document.components, schemas } });
}

/** In OpenAPI 3.0, `nullable` does not widen an enum, so a validator would refuse the null. */
function withNullInEnums(document: OpenAPIObject): OpenAPIObject {
  const widen = (_: string, part: unknown): unknown =>
    isRecord(part) && part.nullable === true && Array.isArray(part.enum)
      ? { ...part, enum: [...new Set<unknown>(part.enum).add(null)] }
      : part;
  return JSON.parse(JSON.stringify(document, widen)) as OpenAPIObject;
}

export function serveDocs(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => describeApi(app), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Bartizan API',
    // By default the page would send the document to an outside validator.
    swaggerOptions: { validatorUrl: null },
  });
}
