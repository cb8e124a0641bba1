export interface Bound {
  side: 'lower' | 'upper';
  version: string;
  isInclusive: boolean;
}

/** The bounds of a range such as `>=2,<3` or `~=1.4`. Exclusions such as `!=2.1` are left out. */
export function boundsOf(range: string): Bound[] {
  return range.split(',').flatMap((part): Bound[] => {
    const [, operator = '', version = '', wildcard] = /^([<>~=]=?)(\d.*?)(\.\*)?$/.exec(part) ?? [];
    const isInclusive = operator.endsWith('=');
    if (/^[<>]/.test(operator))
      return [{ side: operator.startsWith('>') ? 'lower' : 'upper', version, isInclusive }];
    if (operator !== '~=' && !wildcard) return [];
    const series = version
      .split('.')
      .map(Number)
      .slice(0, wildcard ? undefined : -1);
    const next = [...series.slice(0, -1), (series.at(-1) ?? NaN) + 1].join('.');
    return [
      { side: 'lower', version, isInclusive },
      { side: 'upper', version: next, isInclusive: false },
    ];
  });
}
