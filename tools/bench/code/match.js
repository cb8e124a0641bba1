// Whether a finding in a whole application is one of its labelled flaws.
const NEAR_LINES = 10;

/** Wider than for single functions, because scanners file one flaw under different weaknesses. */
const FAMILIES = [
  [22, 23, 36, 73],
  [77, 78, 88],
  [79, 80, 83, 116],
  [89, 564, 943],
  [94, 95, 96, 470, 917, 1336],
  [117, 93],
  [200, 201, 209, 213, 215, 359, 497, 532],
  [209, 215, 489],
  [203, 204],
  [256, 257, 312, 522, 916],
  [259, 321, 547, 798, 1392],
  [284, 285, 306, 639, 862, 863],
  [287, 345, 347, 565],
  [307, 799],
  [326, 327, 328, 329, 759, 760, 916],
  [330, 337, 338],
  [346, 942],
  [400, 1333],
  [611, 776],
  [614, 1004, 1275],
  // A reset token that can be guessed is usually reported by its weak hash or generator.
  [640, 327, 328, 330, 338],
];

const isRelated = (first, second) =>
  first === second || FAMILIES.some((one) => one.includes(first) && one.includes(second));

const isNear = ({ path, from, to }, finding) =>
  finding.path === path && finding.line >= from - NEAR_LINES && finding.line <= to + NEAR_LINES;

export function matches(flaw, finding) {
  return (
    flaw.places.some((place) => isNear(place, finding)) &&
    finding.cwes.some((cwe) => isRelated(flaw.cwe, cwe))
  );
}

/** The flaws with `isFound` and `isBlocked`, and the findings with `isTrue`. */
export function judge(flaws, findings) {
  return {
    flaws: flaws.map((flaw) => {
      const hits = findings.filter((finding) => matches(flaw, finding));
      return { ...flaw, isFound: hits.length > 0, isBlocked: hits.some(({ blocks }) => blocks) };
    }),
    findings: findings.map((one) => ({ ...one, isTrue: flaws.some((flaw) => matches(flaw, one)) })),
  };
}
