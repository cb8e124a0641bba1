import {
  defang,
  type Indicator,
  type IndicatorReport,
  type IndicatorReportQuery,
  shorten,
} from '#contracts';
import { type HtmlPart, html, htmlTable, printablePage } from '#platform';
import { noteOf } from '../exports/csv.js';
import { creditsOf } from '../../records/source-catalogue.js';

const MAX_VALUE_SHOWN = 500;

function row(indicator: Indicator): HtmlPart[] {
  const { type, value, custom_tags = [], sources, confidence, tlp, last_seen, active } = indicator;
  return [
    type,
    html`<span class="verbatim">${shorten(defang(value), MAX_VALUE_SHOWN)}</span>`,
    custom_tags.join(', '),
    noteOf(indicator),
    sources.map(({ name }) => name).join(', '),
    confidence,
    tlp?.toUpperCase(),
    `${last_seen.slice(0, 10)}${active ? '' : ', expired'}`,
  ];
}

export function reportPage(
  report: IndicatorReport,
  { format, ...query }: IndicatorReportQuery,
  madeAt: string,
): string {
  const { total, items, by_type, by_tag } = report;
  const filters = Object.entries(query).map(([name, value]) => `${name}: ${String(value)}`);
  const headings = ['Type', 'Value', 'Tags', 'Note', 'Sources', 'Confidence', 'TLP', 'Last seen'];
  const credits = creditsOf(items);
  return printablePage(
    'Indicator report',
    html`<p>
        Indicators: ${total}. Private: ${report.private}. Shared and tagged:
        ${total - report.private}.
      </p>
      <p class="note">
        Made at ${madeAt}. ${filters.length > 0 && `Filters: ${filters.join('; ')}.`}
      </p>
      <h2>By type</h2>
      ${htmlTable(
        ['Type', 'Indicators'],
        by_type.map(({ type, indicators }) => [type, indicators]),
      )}
      <h2>By tag</h2>
      ${htmlTable(
        ['Tag', 'Indicators'],
        by_tag.map(({ tag, indicators }) => [tag, indicators]),
      )}
      <h2>Indicators</h2>
      <p class="note">
        Values are defanged.
        ${items.length < total && `These are the ${items.length} last seen. The CSV has all ${total}.`}
      </p>
      ${htmlTable(headings, items.map(row))}
      ${credits.length > 0 && html`<p class="note">Sources: ${credits.join('; ')}</p>`}`,
  );
}
