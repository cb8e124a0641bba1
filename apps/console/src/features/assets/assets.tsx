import { Boxes, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePages } from '../../api/hooks';
import { LEVELS, type Reply } from '../../api/types';
import { ASSET_TABS } from '../../navigation/navigation';
import { LevelBadge, Provisional, toneOf } from '../../ui/badges';
import { DialogButton } from '../../ui/dialog';
import { Score } from '../../ui/figures';
import { SearchFilter, SelectFilter, useChoice, useParam } from '../../ui/filters';
import { words } from '../../ui/format';
import { Card, Page } from '../../ui/page';
import { Empty, Listed } from '../../ui/states';
import { type Column, Lines, Table } from '../../ui/table';
import { Clipped } from '../../ui/text';
import { Ago } from '../../ui/time';
import { AssetForm } from './asset-form';
import { ASSET_TYPES } from './types';

const COLUMNS: Column<Reply<'GET /api/ai-security/assets'>['assets'][number]>[] = [
  {
    head: 'Asset',
    kind: 'main',
    cell: ({ asset_id, name, endpoint, provisional }) => (
      <Lines sub={endpoint}>
        <Link className="row-link" to={`/assets/${asset_id}`}>
          {name}
        </Link>
        <Provisional when={provisional} />
      </Lines>
    ),
  },
  { head: 'Type', kind: 'extra', cell: ({ type }) => words(type) },
  { head: 'Provider', kind: 'extra', cell: ({ provider }) => <Clipped text={provider} /> },
  { head: 'Environment', kind: 'extra', cell: ({ env }) => <Clipped text={env} /> },
  {
    head: 'Security',
    cell: ({ security_score, risk_level }) => (
      <Score label="Security score" value={security_score} tone={toneOf(risk_level)} />
    ),
  },
  { head: 'Risk', cell: ({ risk_level }) => <LevelBadge level={risk_level} /> },
  { head: 'Scanned', kind: 'extra', cell: (asset) => <Ago time={asset.last_scanned_at} /> },
];

export default function Assets(): ReactNode {
  const filters = {
    q: useParam('q')[0],
    type: useChoice('type', ASSET_TYPES),
    risk: useChoice('risk', LEVELS),
  };
  const query = { ...filters, limit: 50 };
  const pages = usePages('GET /api/ai-security/assets', { query }, ({ assets }) => assets);
  const register = (
    <DialogButton
      look="primary"
      icon={Plus}
      needs="POST /api/ai-security/assets/register"
      title="Register an asset"
      dialog={(close) => <AssetForm onDone={close} />}
    >
      Register asset
    </DialogButton>
  );
  const empty = Object.values(filters).some(Boolean) ? (
    <Empty title="No asset matches" />
  ) : (
    <Empty icon={Boxes} title="No assets yet">
      Register a service with its lockfile to see its upgrades, or a model, agent, RAG system or
      pipeline to scan and red-team it.
    </Empty>
  );

  return (
    <Page title="Assets" tabs={ASSET_TABS} actions={register}>
      <div className="row">
        <SearchFilter name="q" label="Search assets" />
        <SelectFilter name="type" label="Type" choices={ASSET_TYPES} />
        <SelectFilter name="risk" label="Risk" choices={LEVELS} />
      </div>
      <Card flush>
        <Listed pages={pages} empty={empty}>
          {(rows) => <Table label="Assets" rows={rows} columns={COLUMNS} />}
        </Listed>
      </Card>
    </Page>
  );
}
