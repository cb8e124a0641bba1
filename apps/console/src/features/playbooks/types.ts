import type { Reply } from '../../api/types';

export type SavedPlaybook = Reply<'GET /api/threat-intel/{id}/playbook'>;
