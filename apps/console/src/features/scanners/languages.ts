import type { Reply } from '../../api/types';

export const LANGUAGES: Record<Reply<'GET /api/vibe-code/patterns'>['languages'][number], string> =
  {
    js: 'JavaScript',
    ts: 'TypeScript',
    py: 'Python',
    go: 'Go',
    java: 'Java',
    php: 'PHP',
    rb: 'Ruby',
    cs: 'C#',
    rs: 'Rust',
  };
