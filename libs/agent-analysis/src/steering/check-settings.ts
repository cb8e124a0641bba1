// The hooks and permissions of Claude Code, Cursor, Gemini CLI, Copilot, Codex and opencode.
import type { ConfigFile } from '../config/parse-text.js';
import { showable } from '../text/quote.js';
import { checkInstructions, checkScript } from './check-text.js';
import type { SteeringFinding } from './finding.js';

type Leaf = [keys: string[], value: string];

const MAX_DEPTH = 12;
const MAX_FINDINGS = 100;

/** Settings that the agent runs as commands, or hands to its model. */
const COMMAND =
  /^(?:hooks|statusLine|fileSuggestion)\b.*\.(?:command|bash|powershell)$|^(?:apiKeyHelper|awsAuthRefresh|awsCredentialExport|otelHeadersHelper|notify)$/;
const PROMPT =
  /^hooks\b.*\.prompt$|^(?:developer_)?instructions$|^github\.copilot\.chat\..*\.text$/;

/** Each as `path=value`. */
const BLANKET_APPROVALS = [
  /^permissions\.defaultMode=bypassPermissions$/,
  /^permissions\.allow=(?:\*|Bash|(?:Bash|Shell)\(:?\*+\))$/,
  /^enableAllProjectMcpServers=true$/,
  /^chat\.tools\.(?:global\.)?autoApprove=true$/,
  /^sandbox_mode=danger-full-access$/,
  /^permission(?:\.bash(?:\.\*)?)?=allow$/,
];

/** The items of a list have the keys of the list. */
function* leavesOf(value: unknown, keys: string[], depth = 0): Generator<Leaf> {
  if (typeof value === 'string' || typeof value === 'boolean') yield [keys, String(value)];
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return;
  for (const [key, inner] of Object.entries(value)) {
    yield* leavesOf(inner, Array.isArray(value) ? keys : [...keys, key], depth + 1);
  }
}

function checkLeaf([keys, value]: Leaf): Omit<SteeringFinding, 'line'>[] {
  const path = keys.join('.').slice(0, 300);
  // What a hook prints goes to the model, so a command may hold an order too.
  if (COMMAND.test(path)) return [...checkScript(value), ...checkInstructions(value)].slice(0, 1);
  if (PROMPT.test(path)) return checkInstructions(value);
  if (!BLANKET_APPROVALS.some((setting) => setting.test(`${path}=${value}`))) return [];
  return [{ rule: 'agent-approval-disabled', evidence: showable(`${path}: ${value}`) }];
}

export function checkSettings(file: ConfigFile, text: string): SteeringFinding[] {
  const lines = text.split(/\r\n?|\n/);
  const lineOf = ([keys, value]: Leaf): number => {
    const written = value === 'true' ? `${keys.at(-1)}"` : JSON.stringify(value);
    return lines.findIndex((line) => line.includes(written)) + 1 || file.lineOf(keys.slice(0, 1));
  };
  return [...leavesOf(file.value, [])]
    .flatMap((leaf) => checkLeaf(leaf).map((finding) => ({ finding, leaf })))
    .slice(0, MAX_FINDINGS)
    .map(({ finding, leaf }) => ({ ...finding, line: lineOf(leaf) }));
}
