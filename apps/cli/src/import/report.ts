import type { ImportCounts } from '#contracts';
import type { FileReport } from '#intel-reader';

/** Names in folders and archives can hold control characters, which a terminal would obey. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, '?');
}

export function describeReport(report: FileReport): string {
  const file = printable(report.file);
  if (report.outcome === 'imported') {
    const heading = `${file} (${report.formats.join(', ')}): ${describeCounts(report.counts)}`;
    const { skipped, unused_columns: unused, warnings = [] } = report.counts;
    const details = [
      ...Object.entries(skipped).map(([reason, count]) => `${count} skipped: ${reason}`),
      ...(unused ? [`Columns not used: ${unused.join(', ')}`] : []),
      ...warnings.map((warning) => `Warning: ${warning}`),
    ];
    return [heading, ...details.map((line) => `  ${printable(line)}`)].join('\n');
  }
  const reason = printable(report.reason);
  return report.outcome === 'ignored'
    ? `${file}: ignored, as ${reason}`
    : `${file}: FAILED, as ${reason}. Nothing of it was stored.`;
}

function describeCounts({ added, changed, unchanged, removed, skipped }: ImportCounts): string {
  const skippedCount = Object.values(skipped).reduce((sum, count) => sum + count, 0);
  const line = `${added} added, ${changed} changed, ${unchanged} unchanged, ${skippedCount} skipped`;
  return removed > 0 ? `${line}, ${removed} removed` : line;
}

export function describeTotals(totals: Record<FileReport['outcome'], number>): string {
  const { imported, ignored, failed } = totals;
  if (imported + failed === 0) return 'Nothing to import: no feed was found.';
  return `Files: ${imported} imported, ${ignored} ignored, ${failed} failed.`;
}
