// What the text before a secret says about it. Each look back has a bound.
import type { Span } from '../ir/ir.js';
import type { Place } from './places.js';

const before = (text: string, { start }: Span, reach: number): string =>
  text.slice(Math.max(start - reach, 0), start);

const SECTION_REACH = 1500;
const SECTIONS: Record<string, Place> = { development: 'development', test: 'test' };

/** A part of a file can be for something else than the file: Rails's `test:`, or a sample on a page. */
export function placeAt(text: string, at: Span, path: string): Place | undefined {
  const lead = before(text, at, SECTION_REACH);
  // Quarkus names a profile before a property.
  const profile = /(?:^|\n)%(dev|test)\.[^\n]*$/.exec(lead)?.[1];
  if (profile) return profile === 'dev' ? 'development' : 'test';
  // The comments in a chart's values are its manual.
  if (/values\.ya?ml$/.test(path) && isCommentedOut(text, at)) return 'documentation';
  if (/\.ya?ml$/.test(path)) {
    const section = [...`\n${lead}`.matchAll(/\n([a-z_]+):/g)].at(-1)?.[1] ?? '';
    return Object.hasOwn(SECTIONS, section) ? SECTIONS[section] : undefined;
  }
  if (/\.(toml|cfg)$/.test(path))
    return /(^|\n)\[tool[.:](pytest|tox)[^\n]*(\n(?!\[).*)*$/.test(lead) ? 'test' : undefined;
  const isSample = ['pre', 'code'].some(
    (tag) =>
      Math.max(lead.lastIndexOf(`<${tag}>`), lead.lastIndexOf(`<${tag} `)) >
      lead.lastIndexOf(`</${tag}>`),
  );
  return isSample ? 'documentation' : undefined;
}

export function isCommentedOut(text: string, at: Span): boolean {
  return /^\s*(#|\/\/|;|\*|<!--)/.test(before(text, at, 200).split('\n').at(-1) ?? '');
}

/** It opens only a provider's test environment. */
export function isForSandbox(text: string, at: Span): boolean {
  const near = before(text, at, 200) + text.slice(at.end, at.end + 200);
  return /sandbox\W{1,8}true|(env(ironment)?|mode)\W{1,8}sandbox|(is_?production|live_?mode)\W{1,8}false/i.test(
    near,
  );
}

/** Services whose `apiKey` or `token` is shipped to browsers. */
const PUBLIC_CLIENT =
  /algolia|docsearch|indexName|authDomain|posthog|amplitude|mixpanel|bugsnag|data-cf-beacon|codecov\.io/i;
const PUBLIC_CLIENT_REACH = 150;

export function isForBrowsers(text: string, at: Span): boolean {
  const lead = before(text, at, 40);
  if (!/(key|token)\W*$/i.test(lead) || /admin|secret|write|private/i.test(lead)) return false;
  const after = text.slice(at.end, at.end + PUBLIC_CLIENT_REACH);
  return PUBLIC_CLIENT.test(before(text, at, PUBLIC_CLIENT_REACH) + after);
}

/** The application's own keys and its database's password, which a test run or a laptop makes up. */
export function isSelfChosen(text: string, at: Span): boolean {
  const lead = before(text, at, 60).split('\n').at(-1) ?? '';
  return (
    /secret|[_-]key|pepper|postgres|mysql|maria|mongo|redis|database|db_/i.test(lead) &&
    !/(api_?key|token|access_?key|client_?secret)\W*$/i.test(lead)
  );
}
