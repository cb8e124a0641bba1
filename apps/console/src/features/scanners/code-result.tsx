import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Provisional } from '../../ui/badges';
import { Grade, Stat, Stats } from '../../ui/figures';
import { count, words } from '../../ui/format';
import { Card } from '../../ui/page';
import { Empty, Notice } from '../../ui/states';
import { Bullets } from '../../ui/text';
import { AnnotatedCode } from './annotated-code';
import { LANGUAGES } from './languages';
import type { Scanned } from './types';

export function CodeResult({ files, result }: Scanned): ReactNode {
  const { findings, analysis, language, locked_count = 0, suppressed = [] } = result;
  const isComplete = analysis.status === 'complete';
  const findingsIn = Map.groupBy(findings, ({ path = '' }) => path);
  const codeAt = (path: string): string => files.find((file) => file.path === path)?.code ?? '';
  const nothingFound = isComplete ? (
    <Empty icon={ShieldCheck} title="No rule found anything in this code" />
  ) : (
    <Empty title="Nothing found, but not all of it could be analysed" />
  );
  return (
    <>
      <Stats>
        <Stat label="Grade">
          <Grade grade={result.risk_grade} />
          <Provisional when={result.provisional} />
        </Stat>
        <Stat label="Risk score" note="Of 100. High is bad">
          {result.risk_score}
        </Stat>
        <Stat
          label="Findings"
          note={suppressed.length > 0 && `${suppressed.length} more suppressed`}
        >
          {findings.length + locked_count}
        </Stat>
        <Stat label="Language" note={`${count(analysis.lines, 'line')}, ${analysis.status}`}>
          {language ? LANGUAGES[language] : 'Unknown'}
        </Stat>
      </Stats>
      {analysis.notes.length > 0 && (
        <Notice tone={isComplete ? undefined : 'medium'}>
          <strong>{words(analysis.status)} analysis</strong>
          <Bullets items={analysis.notes} />
        </Notice>
      )}
      {locked_count > 0 && (
        <Notice tone="accent">
          Your plan shows the worst {findings.length}, and leaves out{' '}
          {count(locked_count, 'finding')}. <Link to="/settings/plan">Compare plans</Link>
        </Notice>
      )}
      {[...findingsIn].map(([path, found]) => (
        <Card key={path} title={path || 'Findings'} flush>
          <AnnotatedCode code={codeAt(path)} findings={found} />
        </Card>
      ))}
      {findings.length === 0 && (
        <Card title="Findings" flush>
          {nothingFound}
        </Card>
      )}
    </>
  );
}
