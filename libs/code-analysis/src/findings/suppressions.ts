import type { Span } from '../ir/ir.js';
import type { Lines } from './lines.js';

const DIRECTIVE = /bartizan-ignore(?:[ \t]+([\w, -]{0,200}))?:[ \t]*([^\n]{0,300})/;

export interface Suppression {
  line: number;
  /** Empty for every rule. */
  rules: string[];
  reason: string;
}

/** A comment covers its own line or, if it stands alone, the next. One with no reason covers none. */
export function findSuppressions(comments: Span[], lines: Lines): Suppression[] {
  if (!lines.text.includes('bartizan-ignore')) return [];
  return comments.flatMap(({ start, end }) => {
    const [, rules = '', rest = ''] = DIRECTIVE.exec(lines.text.slice(start, end)) ?? [];
    const reason = rest.replace(/(\*\/|-->|#\}|%>|\*@|(--)?\}\}).*/, '').trim();
    if (reason === '') return [];
    const { line, column } = lines.position(start);
    const standsAlone = /^[\s{]*$/.test(lines.textOf(line).slice(0, column - 1));
    const covered = standsAlone ? lines.position(end - 1).line + 1 : line;
    return [{ line: covered, rules: rules.split(/[, ]+/).filter(Boolean), reason }];
  });
}

/** For a file that is not parsed: each directive that follows a sign of a comment, to the end of its line. */
export function lineComments({ text }: Lines): Span[] {
  if (!text.includes('bartizan-ignore')) return [];
  const comments = text.matchAll(
    /(?:#|\/\/|--|;|\/\*|<!--|\{#|<%#|@\*|\{\{!?(?:--)?)[ \t]*bartizan-ignore.*/g,
  );
  return [...comments].map(({ index, 0: comment }) => ({
    start: index,
    end: index + comment.length,
  }));
}
