// Attempts as they show in a request's address. One that is carried in a body leaves no such trace.
import { defineHeuristic, type Heuristic } from '../model/detection.js';
import type { FlawKind } from '../profile/flaw-kinds.js';

const SERVES_HTTP = ['server', 'library', 'appliance', 'device'];

/** Logs hold an address as it was sent, or decoded. */
function spellings(texts: string[]): string[] {
  const forms = texts.flatMap((text) => [
    text,
    text.replaceAll(' ', '%20'),
    text.replaceAll(' ', '+'),
    encodeURIComponent(text).replaceAll("'", '%27'),
  ]);
  return [...new Set(forms)];
}

function attempt(flaw: FlawKind, what: string, signs: string[], falseAlarm: string): Heuristic {
  return defineHeuristic({
    id: `web-${flaw.replace('_', '-')}`,
    title: `A request's address holds ${what}`,
    source: 'web',
    level: 'medium',
    appliesTo: (profile) =>
      profile.flaw === flaw && profile.reach !== 'local' && SERVES_HTTP.includes(profile.product),
    conditions: [{ field: 'url', test: 'contains', values: spellings(signs) }],
    falseAlarms: [
      falseAlarm,
      'Scanners, whose attempts mostly fail. Check what the server answered.',
    ],
  });
}

export const WEB_HEURISTICS = [
  attempt(
    'sql_injection',
    'SQL',
    [
      'union select',
      'union all select',
      "' or '",
      'information_schema',
      'waitfor delay',
      'pg_sleep(',
      'xp_cmdshell',
    ],
    'Searches of pages about SQL.',
  ),
  attempt(
    'command_injection',
    'shell syntax',
    [
      ';wget ',
      ';curl ',
      '|sh ',
      '|bash',
      '$(id)',
      '`id`',
      ';id;',
      '${IFS}',
      '/bin/sh',
      '/bin/busybox',
    ],
    'Searches of pages about shell scripts.',
  ),
  attempt(
    'path_traversal',
    'a climb out of its folder',
    ['../../', '..\\..\\', '..;/', '%2e%2e/', '%2e%2e%2f', '.%2e/', '%252e%252e', '/etc/passwd'],
    'Broken relative links.',
  ),
  attempt(
    'cross_site',
    'script',
    ['<script', 'onerror=', 'onload=', 'javascript:', 'document.cookie'],
    'Searches of pages about web development.',
  ),
  attempt(
    'request_forgery',
    'an internal address',
    ['=http://127.0.0.1', '=http://localhost', '=http://169.254.', '=file://', '=gopher://'],
    'Sign-in redirects to a program on the same computer.',
  ),
  {
    ...attempt(
      'code_injection',
      'a template or lookup expression',
      [
        '${jndi:',
        '${${',
        '%{(#',
        '${(#',
        'getRuntime(',
        '_memberAccess',
        'class.module.classLoader',
        '{{7*7}}',
      ],
      'Searches of pages about these attacks.',
    ),
    // Lookups in logged text are filed under deserialisation as often as under injection.
    appliesTo: ({ flaw, product, reach }, text) =>
      (flaw === 'code_injection' || /\b(jndi|ognl|spel)\b/i.test(text)) &&
      reach === 'network' &&
      SERVES_HTTP.includes(product),
  } satisfies Heuristic,
];
