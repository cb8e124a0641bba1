import { expect, test } from 'vitest';
import { OPENAPI } from '#testing/product/routes.js';
import { apiLosses } from './api-losses.js';
import { recorded, RELEASES } from './releases.js';

test.each(RELEASES)('the API has lost no route or field of release %s', (release) => {
  expect(apiLosses(JSON.parse(recorded(release, 'openapi.json')), OPENAPI)).toEqual([]);
});

test('the check notices each kind of loss', () => {
  const broken = structuredClone(OPENAPI);
  const { paths, components } = broken;
  const keys = paths['/api/developer/keys'].get;
  delete paths['/api/auth/logout'];
  keys.parameters = [];
  const { properties: key } =
    keys.responses[200].content['application/json'].schema.properties.keys.items;
  delete key.label;
  key.active.type = 'string';
  components.schemas.CreateKeyInput.required.push('scopes');
  components.schemas.MemberInput.properties.role.enum.pop();

  expect(apiLosses(OPENAPI, broken).sort()).toEqual([
    'get /api/developer/keys 200.keys[].active was boolean and is string',
    'get /api/developer/keys 200.keys[].label is gone',
    'get /api/developer/keys query.include_revoked is gone',
    'patch /api/account/members/{id} body.role no longer takes read_only',
    'post /api/auth/logout is gone',
    'post /api/developer/keys body.scopes is now required',
  ]);
});
