/** When each part of the Act applies, as amended by Regulation (EU) 2026/1744. */
export const APPLIES_FROM = {
  firstProhibitions: '2025-02-02',
  generalPurpose: '2025-08-02',
  general: '2026-08-02',
  laterProhibitions: '2026-12-02',
  annexIII: '2027-12-02',
  annexI: '2028-08-02',
};
