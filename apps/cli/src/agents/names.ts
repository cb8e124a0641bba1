// Apart from the checks, which are slow to load and which most scans do not need.
import { posix } from 'node:path';

export type AgentFileKind = 'settings' | 'instructions' | 'script';

/** MCP servers, hooks and permissions. */
const SETTINGS = [
  /(?:^|[/._-])mcp(?:[_-](?:config|settings|servers))?\.jsonc?$/i,
  /(?:^|\/)(?:claude_desktop_config\.json|\.claude\.json|opencode\.jsonc?|\.?devcontainer\.json)$/i,
  /(?:^|\/)(?:\.(?:gemini|vscode|zed|claude|qwen|amp)|zed|User)\/settings(?:\.local)?\.json$/i,
  /(?:^|\/)\.(?:codex\/config\.toml|cursor\/cli\.json|github\/hooks\/[^/]+\.json)$/i,
  /(?:^|\/)(?:\.cursor|\.windsurf|\.codex|hooks)\/hooks\.json$|\.code-workspace$/i,
];

const INSTRUCTIONS = [
  /(?:^|\/)(?:SKILL|AGENTS?|CLAUDE|GEMINI|QWEN|WARP)(?:\.local|\.override)?\.md$/i,
  /(?:^|\/)(?:\.(?:cursor|windsurf|cline|roo|goose)(?:rules|hints)|\.rules|copilot-instructions\.md)$/i,
  /\.(?:mdc|(?:instructions|prompt|chatmode|agent)\.md)$/i,
];

/** All that these hold is for an agent, as is all in a skill's folder. */
const AGENT_FOLDER =
  /(?:^|\/)\.(?:claude\/(?:commands|agents|rules|hooks|skills)|cursor\/(?:rules|commands|hooks)|windsurf\/(?:rules|workflows)|clinerules|roo|kiro\/steering|continue\/rules|amazonq\/rules|junie|github\/(?:agents|hooks)|gemini\/(?:commands|hooks)|codex\/prompts)\//i;

const SCRIPT = /\.(?:sh|bash|zsh|ps1|bat|cmd|py|[cm]?[jt]s|rb|pl)$|\/[^./]+$/i;

export const isMcpClientFile = (path: string): boolean => SETTINGS.some((name) => name.test(path));

/** Tells what each file of a project is to a coding agent, if anything. */
export function agentFileKinds(paths: string[]): (path: string) => AgentFileKind | undefined {
  const skills = new Set(
    paths.filter((path) => /(?:^|\/)SKILL\.md$/i.test(path)).map((path) => posix.dirname(path)),
  );
  const isInSkill = (path: string): boolean => {
    const folder = posix.dirname(path);
    return folder !== path && (skills.has(folder) || isInSkill(folder));
  };
  return (path) => {
    if (isMcpClientFile(path)) return 'settings';
    if (INSTRUCTIONS.some((name) => name.test(path))) return 'instructions';
    if (!AGENT_FOLDER.test(path) && !(skills.size > 0 && isInSkill(path))) return undefined;
    if (/\.(?:md|txt|toml)$/i.test(path)) return 'instructions';
    return SCRIPT.test(path) ? 'script' : undefined;
  };
}
