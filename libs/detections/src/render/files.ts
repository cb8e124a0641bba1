// Many rules of one format, as one file that its tool takes unchanged.
import type { RuleFormat } from '../model/detection.js';
import { oneLine, quoted } from './text.js';
import { HASH_IMPORT } from './yara.js';

export interface FiledRule {
  id: string;
  title: string;
  basis: string;
  false_alarms: string[];
  text: string;
  credit?: { author: string; licence: string; url: string };
}

/** Splunk joins the next line to one that ends in a backslash. */
function comments(mark: string, lines: string[]): string {
  return lines.map((line) => `${mark} ${oneLine(line).replace(/[\\ ]+$/, '')}\n`).join('');
}

function yaraFile(rules: FiledRule[], notes: string[]): string {
  const imports = rules.some(({ text }) => text.startsWith(HASH_IMPORT)) ? HASH_IMPORT : '';
  const texts = rules.map(({ text }) => text.replace(HASH_IMPORT, ''));
  // Older versions of YARA refuse anything but ASCII, even in a comment.
  return `${comments('//', notes).replace(/[^\n -~]/gu, '?')}\n${imports}${texts.join('\n')}`;
}

/** A YAML stream, with a rule to a document. */
function sigmaFile(rules: FiledRule[], notes: string[]): string {
  const documents = rules.map(({ text, credit }) => {
    const credited = credit ? [`By ${credit.author}. ${credit.licence}. ${credit.url}`] : [];
    const bare = text.replace(/^(%YAML.*|---\s*|\.\.\.\s*)$\n?/gm, '');
    return `---\n${comments('#', credited)}${bare.replace(/\n?$/, '\n')}`;
  });
  return comments('#', notes) + documents.join('');
}

/** One query, as an editor runs only up to a blank line. `isfuzzy` lets it run where a table is missing. */
function kqlFile(rules: FiledRule[], notes: string[]): string {
  const legs = rules.map(({ text, title, id }) => {
    const leg = `${text}\n| extend Rule = ${quoted(title)}, RuleId = ${quoted(id)}`;
    return `(\n${leg.replace(/^/gm, '    ')}\n)`;
  });
  return `${comments('//', notes)}union isfuzzy=true\n${legs.join(',\n')}\n`;
}

const MAX_SEARCH_NAME = 100;

/** A savedsearches.conf. The searches are saved and not scheduled, as they need tuning first. */
function splFile(rules: FiledRule[], notes: string[]): string {
  const stanzas = rules.map(({ id, title, basis, false_alarms, text }) => {
    const suffix = ` ${id.slice(0, 8)}`;
    const name = title.replace(/[^\w ().,-]/g, '_').slice(0, MAX_SEARCH_NAME - suffix.length);
    return [
      `[${name}${suffix}]`,
      `description = ${oneLine(`Basis: ${basis}. False alarms: ${false_alarms.join(' ')}`)}`,
      `search = ${text.replaceAll('\n', ' ')}`,
      'dispatch.earliest_time = -24h',
      'dispatch.latest_time = now',
      '',
    ].join('\n');
  });
  return [comments('#', notes), ...stanzas].join('\n');
}

const WRITERS = { yara: yaraFile, sigma: sigmaFile, kql: kqlFile, spl: splFile };

/** The notes become comments at the top. */
export function ruleFile(format: RuleFormat, rules: FiledRule[], notes: string[]): string {
  return WRITERS[format](rules, notes);
}

export function ruleFileName(format: RuleFormat, stem: string): string {
  if (format === 'spl') return 'savedsearches.conf';
  return `${stem.replace(/[^\w-]+/g, '-')}.${{ yara: 'yar', sigma: 'yml', kql: 'kql' }[format]}`;
}
