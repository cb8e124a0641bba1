import type { ReactNode } from 'react';
import { write } from '../../api/cache';
import { call } from '../../api/request';
import { Badge, Tags } from '../../ui/badges';
import { Button } from '../../ui/button';
import { day, duration, words } from '../../ui/format';
import { Card, Split } from '../../ui/page';
import { CodeBlock, Facts } from '../../ui/text';
import { toast } from '../../ui/toasts';
import { PROTOCOLS } from './connection-fields';
import type { Asset } from './types';

export function AssetDetails({ asset }: { asset: Asset }): ReactNode {
  const { asset_id, type, endpoint, verification } = asset;
  return (
    <Split side={endpoint !== '' && <Proof id={asset_id} verification={verification} />}>
      {type === 'service' ? (
        <Card title="Service">
          <Facts
            facts={{
              'Asset id': <code>{asset_id}</code>,
              Endpoint: endpoint ? <code>{endpoint}</code> : 'None',
            }}
          />
        </Card>
      ) : (
        <>
          <Connection asset={asset} />
          <Declared asset={asset} />
        </>
      )}
    </Split>
  );
}

function Declared({ asset }: { asset: Asset }): ReactNode {
  const declared = (isInPlace: boolean): string =>
    Object.keys(asset.controls)
      .filter((control) => asset.controls[control] === isInPlace)
      .map(words)
      .join(', ');
  return (
    <Card title="Declared">
      <Facts
        facts={{
          Tools: asset.tool_names.length > 0 ? <Tags values={asset.tool_names} /> : 'None declared',
          'System prompt': asset.has_system_prompt ? 'Stored' : 'None declared',
          'Controls in place': declared(true) || 'None declared',
          'Controls missing': declared(false),
        }}
      />
    </Card>
  );
}

function Connection({ asset: { asset_id, endpoint, connection } }: { asset: Asset }): ReactNode {
  const route = 'POST /api/ai-security/redteam/test-connection';
  async function test(): Promise<void> {
    const { ok, failure, latency_ms } = await call(route, { body: { target_asset_id: asset_id } });
    toast(
      ok ? `It answered in ${duration(latency_ms ?? 0)}.` : (failure ?? 'It did not answer.'),
      !ok,
    );
  }
  return (
    <Card
      title="Connection"
      aside={
        <Button needs={route} onClick={test}>
          Send a test prompt
        </Button>
      }
    >
      <Facts
        facts={{
          'Asset id': <code>{asset_id}</code>,
          Endpoint: <code>{endpoint}</code>,
          Protocol: PROTOCOLS[connection.protocol],
          Model: connection.model,
          'API key': connection.has_api_key ? 'Stored' : 'None',
          Headers: connection.header_names.join(', '),
        }}
      />
    </Card>
  );
}

function Proof({
  id,
  verification,
}: {
  id: string;
  verification: Asset['verification'];
}): ReactNode {
  const { verified, expires_at, token, http_url, dns_name } = verification;
  const route = 'POST /api/ai-security/assets/{id}/verify';
  async function verify(): Promise<void> {
    const result = await write(route, { path: { id }, body: {} });
    const details = result.attempts.map(({ detail }) => detail).join(' ');
    toast(details, !result.attempts.some(({ found }) => found));
  }
  const status = verified ? (
    <Badge tone="good">Proved{expires_at && ` until ${day(expires_at)}`}</Badge>
  ) : (
    <Badge>Not proved</Badge>
  );
  return (
    <Card title="Proof of control" aside={status}>
      <p className="muted">
        Requests go only to a host that the operator allows, a known provider with your key, or a
        host that you have proved. To prove this one, publish its token in either place.
      </p>
      <CodeBlock text={token} what="token" />
      <Facts
        facts={{ File: <code>{http_url}</code>, 'TXT record': dns_name && <code>{dns_name}</code> }}
      />
      <Button needs={route} onClick={verify}>
        Look for the token
      </Button>
    </Card>
  );
}
