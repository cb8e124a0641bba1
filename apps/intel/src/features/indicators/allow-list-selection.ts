import type { AllowListEntry } from '../../store/entities/indicator.entity.js';
import type { Selection } from '../../store/writers/indicator-review.js';

export function coveredBy({ id, type, value }: AllowListEntry): Selection {
  if (type === 'cidr') {
    return { where: "CASE WHEN type = 'ip' THEN value::inet <<= $2::inet END", values: [value] };
  }
  if (type !== 'domain') return { where: 'id = $2', values: [id] };
  return {
    where: "type = 'domain' AND right('.' || value, length($2)) = $2",
    values: [`.${value}`],
  };
}
