import type { ReactNode } from 'react';
import { write } from '../../api/cache';
import { useRead } from '../../api/hooks';
import { Button } from '../../ui/button';
import { useParam } from '../../ui/filters';
import { Card } from '../../ui/page';
import { Loaded, Notice } from '../../ui/states';
import { Bullets } from '../../ui/text';
import { Ago } from '../../ui/time';
import { Plan } from './plan';
import { RuleList } from './rule-list';
import type { SavedPlaybook } from './types';
import { YourAssets } from './your-assets';

export function Playbook({ id, part }: { id: string; part: 'playbook' | 'rules' }): ReactNode {
  const [version] = useParam('version');
  const saved = useRead('GET /api/threat-intel/{id}/playbook', {
    path: { id },
    query: { version: Number(version) || undefined },
  });
  return (
    <Loaded query={saved} framed>
      {(data) => (
        <>
          <SavedStatus saved={data} />
          {part === 'playbook' ? (
            <>
              <YourAssets saved={data} />
              <Plan playbook={data.playbook} />
            </>
          ) : (
            <Card flush>
              <RuleList {...data.playbook.detections} open />
            </Card>
          )}
        </>
      )}
    </Loaded>
  );
}

function SavedStatus({ saved }: { saved: SavedPlaybook }): ReactNode {
  const { threat_id, version, generated_at, stale, changes } = saved;
  const [, setVersion] = useParam('version');
  const renew = async (): Promise<void> => {
    await write('POST /api/threat-intel/{id}/playbook', { path: { id: threat_id } });
    setVersion();
  };
  return (
    <>
      <div className="row">
        <span className="muted">
          {version ? (
            <>
              Version {version}, saved <Ago time={generated_at} />
            </>
          ) : (
            'Made from the current intelligence, and not saved'
          )}
        </span>
        <span className="end">
          <Button needs="POST /api/threat-intel/{id}/playbook" onClick={renew}>
            Save a new version
          </Button>
        </span>
      </div>
      {stale && (
        <Notice tone="medium">
          <strong>The intelligence has changed since this version.</strong>
          <Bullets items={changes} />
        </Notice>
      )}
    </>
  );
}
