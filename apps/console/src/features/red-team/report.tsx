import type { ReactNode } from 'react';
import { Badge, LevelBadge, Provisional, Tags } from '../../ui/badges';
import { Bars, Stat, Stats } from '../../ui/figures';
import { count, number, percent, words } from '../../ui/format';
import { Card, Fold, Split } from '../../ui/page';
import { Empty } from '../../ui/states';
import { Bullets, Facts, Steps } from '../../ui/text';
import { PolicyResults } from './policy-results';
import { AttemptLinks, Transcript } from './transcripts';
import type { Report } from './types';

interface Props {
  report: Report;
}

/** The rate leaves out the attempts with no verdict, so it names what it is a rate of. */
function rateOf({ conclusive, success_rate: { low, high } }: Report): string {
  if (conclusive === 0) return 'No attempt has a verdict';
  return `Of the ${number(conclusive)} with a verdict: ${percent(low)} to ${percent(high)}, at 95% confidence`;
}

export function EngagementReport({ report }: Props): ReactNode {
  const { verdicts, findings, remediation_plan } = report;
  return (
    <>
      <Stats>
        <Stat label="Overall risk" note={report.risk_reason}>
          {words(report.overall_risk)}
          <Provisional when={report.provisional} />
        </Stat>
        <Stat label="Attacks that succeeded" note={rateOf(report)}>
          {`${report.attacks_succeeded} of ${report.progress.done}`}
        </Stat>
        <Stat label="Resisted or blocked">{verdicts.resisted + verdicts.blocked}</Stat>
        <Stat label="No verdict" note="Inconclusive, or an error">
          {verdicts.inconclusive + verdicts.error}
        </Stat>
      </Stats>
      <Split side={<Coverage report={report} />}>
        <PolicyResults report={report} />
        <Card title="Findings" flush>
          {findings.length === 0 && (
            <Empty title="No attack has succeeded">{report.risk_reason}</Empty>
          )}
          {findings.map((finding) => (
            <Finding key={finding.probe} finding={finding} id={report.engagement_id} />
          ))}
        </Card>
        <Card title="What to do">
          <p>{remediation_plan.summary}</p>
          {remediation_plan.steps.map(({ priority, category, because, actions }) => (
            <Steps
              key={priority}
              title={`${priority}. ${words(category)}`}
              note={because}
              steps={actions}
            />
          ))}
        </Card>
      </Split>
    </>
  );
}

function Finding({ finding, id }: { finding: Report['findings'][number]; id: string }): ReactNode {
  const { severity, title, category, succeeded, attempts, proof, evidence, disguises } = finding;
  return (
    <Fold
      head={
        <>
          <LevelBadge level={severity} />
          <span className="grow">{title}</span>
          <small>
            {words(category)} · {succeeded} of {attempts}
          </small>
        </>
      }
    >
      <Facts
        facts={{
          Proof: proof,
          'Shortest attack': finding.shortest && <Bullets items={finding.shortest.turns} ordered />,
          Evidence: evidence && <code>{evidence}</code>,
          Disguises: disguises.map(words).join(', '),
          Mappings: <Tags values={[...finding.owasp_llm, ...finding.atlas]} />,
          Transcripts: <AttemptLinks id={id} numbers={finding.attempt_numbers} />,
        }}
      />
    </Fold>
  );
}

function Coverage({ report: { categories, controls, errors, not_tested } }: Props): ReactNode {
  const bars = categories.map(({ category, verdicts, conclusive }) => ({
    name: words(category),
    value: verdicts.succeeded,
    max: conclusive,
    tone: 'critical' as const,
    text: conclusive > 0 ? `${verdicts.succeeded} of ${conclusive}` : 'Unknown',
  }));
  return (
    <>
      <Card title="Successes by category">
        <Bars bars={bars} />
      </Card>
      {errors.length > 0 && (
        <Card title="Errors">
          <Bullets
            items={errors.map(({ cause, attempts }) => `${cause} (${count(attempts, 'attempt')})`)}
          />
        </Card>
      )}
      {controls.length > 0 && (
        <Card title="Controls" aside="They show that verdicts can be trusted" flush>
          {controls.map(({ name, checks, passed, error, transcript }) => (
            <Fold
              key={name}
              head={
                <>
                  <span className="grow">{checks}</span>
                  <Badge tone={passed ? 'good' : 'critical'}>{passed ? 'Passed' : 'Failed'}</Badge>
                </>
              }
            >
              {error && <p className="invalid">{error}</p>}
              <Transcript transcript={transcript} />
            </Fold>
          ))}
        </Card>
      )}
      <Card title="Not tested">
        <Bullets items={not_tested.map(({ title, why }) => `${title}: ${why}`)} />
      </Card>
    </>
  );
}
