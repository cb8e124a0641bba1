import type { Tone } from '../ui/badges';

export interface ColumnsProps<Row> {
  /** What the chart shows, for those who cannot see it. */
  label: string;
  rows: Row[];
  labelOf: (row: Row) => string;
  /** Stacked from the bottom up. */
  series: { name: string; tone: Tone; valueOf: (row: Row) => number }[];
}
