import type { ReactNode } from 'react';
import { words } from '../../ui/format';
import { Card, Split } from '../../ui/page';
import { Bullets, CodeBlock, CopyButton, Facts, Steps, WebLink } from '../../ui/text';
import type { SavedPlaybook } from './types';

interface Props {
  playbook: SavedPlaybook['playbook'];
}

export function Plan({ playbook }: Props): ReactNode {
  const { threat_hunting_guide: hunt, soc_playbook, incident_response_playbook } = playbook;
  return (
    <Split side={<Briefing playbook={playbook} />}>
      <Card title="Do now">
        <Bullets items={playbook.immediate_actions} ordered />
      </Card>
      <Card title="Detect">
        <Bullets items={playbook.detection_guidance} />
      </Card>
      <Card title="Hunt">
        <p>{hunt.purpose}</p>
        <CodeBlock text={hunt.suggested_query} what="hunting query" />
        <Bullets items={hunt.look_for} />
        <h3>Find exposed systems</h3>
        <CodeBlock text={hunt.exposure_query} what="exposure query" />
      </Card>
      <Card title="In the SOC">
        <Facts
          facts={Object.fromEntries(soc_playbook.map(({ stage, action }) => [stage, action]))}
        />
      </Card>
      <Card title="Incident response">
        {incident_response_playbook.map(({ phase, csf_functions, actions }) => (
          <Steps key={phase} title={phase} note={csf_functions.join(', ')} steps={actions} />
        ))}
      </Card>
      <Card title="Architecture">
        {playbook.security_architecture_guidance.map(({ tactic, techniques, guidance }) => (
          <Steps key={tactic} title={words(tactic)} note={techniques.join(', ')} steps={guidance} />
        ))}
      </Card>
    </Split>
  );
}

function Briefing({ playbook }: Props): ReactNode {
  const { executive_advisory, operational_checklist, references, supporting_evidence } = playbook;
  const checklist = operational_checklist.map(({ item, owner }) => `${owner}: ${item}`);
  const asTasks = checklist.map((item) => `- [ ] ${item}`).join('\n');
  return (
    <>
      <Card title="For executives" aside={<CopyButton text={executive_advisory} what="advisory" />}>
        <p className="prose">{executive_advisory}</p>
      </Card>
      <Card title="Checklist" aside={<CopyButton text={asTasks} what="checklist" />}>
        <Bullets items={checklist} />
      </Card>
      {supporting_evidence.unknown.length > 0 && (
        <Card title="Not known">
          <Bullets items={supporting_evidence.unknown} />
        </Card>
      )}
      <Card title="References">
        <ul className="bullets">
          {references.map(({ label, url }) => (
            <li key={url}>
              <WebLink url={url}>{label}</WebLink>
            </li>
          ))}
        </ul>
      </Card>
    </>
  );
}
