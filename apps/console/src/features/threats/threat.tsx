import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { meetsTier } from '../../api/access';
import { useAccount } from '../../api/account';
import { write } from '../../api/cache';
import { hasCode } from '../../api/error';
import { useRead } from '../../api/hooks';
import { useParam } from '../../ui/filters';
import { Page } from '../../ui/page';
import { Loaded, Notice } from '../../ui/states';
import { threatPath } from '../../ui/text';
import { Playbook } from '../playbooks/playbook';
import { AskButton } from '../support/ask-button';
import { TriageButton } from '../triage/triage-form';
import { type ThreatDetail, ThreatSummary } from './threat-summary';

export default function Threat(): ReactNode {
  const { id = '', tab } = useParams();
  const threat = useRead('GET /api/v1/intel/threats/{id}', { path: { id } });
  const data = threat.data?.data;
  const isDelayed = !meetsTier(useAccount().tier, 'PRO');
  const path = threatPath(id);
  // A saved version has a plan and rules, and both tabs show the same one.
  const [version] = useParam('version');
  const ofVersion = version ? `?version=${encodeURIComponent(version)}` : '';
  const tabs = [
    { to: path, label: 'Summary' },
    { to: `${path}/playbook${ofVersion}`, label: 'Playbook' },
    { to: `${path}/rules${ofVersion}`, label: 'Detection rules' },
  ];

  return (
    <Page
      title={data?.id ?? id}
      about={data && [...data.names, data.title].join(' · ')}
      parent={{ to: '/threats', label: 'Threats' }}
      actions={data && !data.rejected && <Actions threat={data} />}
      tabs={data?.rejected ? undefined : tabs}
    >
      {data?.rejected && <Notice tone="medium">This CVE was rejected, so it has no score.</Notice>}
      {data?.malware && (
        <Notice tone="critical">
          <strong>This is malware.</strong> An upgrade is not enough: isolate every machine that
          installed it, and rotate the secrets that it could reach.
        </Notice>
      )}
      {hasCode(threat.error, 'NOT_FOUND') && (
        <Notice>
          It may still exist: only what the <Link to="/feeds">feeds</Link> have loaded is known
          here.
          {isDelayed && ' Your plan shows a CVE from 12 hours after it is published.'}
        </Notice>
      )}
      {tab === 'playbook' || tab === 'rules' ? (
        <Playbook id={id} part={tab} />
      ) : (
        <Loaded query={threat} framed>
          {(reply) => <ThreatSummary threat={reply.data} />}
        </Loaded>
      )}
    </Page>
  );
}

function Actions({ threat: { id, triage } }: { threat: ThreatDetail }): ReactNode {
  const route = 'PATCH /api/v1/intel/threats/{id}/triage';
  return (
    <>
      <AskButton threatId={id} />
      {/* An advisory with no CVE is triaged as a finding of each asset. */}
      {id.startsWith('CVE-') && (
        <TriageButton
          title={`Triage ${id}`}
          needs={route}
          triage={triage}
          clear={(query) =>
            write('DELETE /api/v1/intel/threats/{id}/triage', { path: { id }, query })
          }
          save={(body) => write(route, { path: { id }, body })}
        />
      )}
    </>
  );
}
