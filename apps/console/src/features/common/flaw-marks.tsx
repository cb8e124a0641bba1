import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Badge } from '../../ui/badges';
import { threatPath } from '../../ui/text';

interface Related {
  id: string;
  cisa_kev: boolean;
}

export function FlawMarks(props: {
  malware?: boolean;
  cisa_kev: boolean;
  related?: Related[];
}): ReactNode {
  const exploited = props.related?.find(({ cisa_kev }) => cisa_kev);
  return (
    <>
      {props.malware && <Badge tone="critical">Malware</Badge>}
      {props.cisa_kev && (
        <Badge tone="critical" title="In CISA’s Known Exploited Vulnerabilities">
          KEV
        </Badge>
      )}
      {!props.cisa_kev && exploited && (
        <Badge tone="high" title={`Its advisory names ${exploited.id}, which is in CISA KEV`}>
          Related to KEV
        </Badge>
      )}
    </>
  );
}

export function RelatedLinks({ related }: { related: Related[] }): ReactNode {
  return (
    <span className="tags">
      {related.map(({ id, cisa_kev }) => (
        <Link key={id} className="badge" to={threatPath(id)}>
          {id}
          {cisa_kev && ' (KEV)'}
        </Link>
      ))}
    </span>
  );
}
