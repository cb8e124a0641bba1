// Apart from the checks, which are slow to load and which most scans do not need.
const CLIENT_FILES = [
  /(?:^|[/._-])mcp(?:[_-](?:config|settings|servers))?\.jsonc?$/i,
  /(?:^|\/)(?:claude_desktop_config\.json|\.claude\.json|opencode\.jsonc?)$/i,
  /(?:^|\/)\.(?:(?:gemini|vscode)\/settings\.json|codex\/config\.toml)$/i,
];

export const isMcpClientFile = (path: string): boolean =>
  CLIENT_FILES.some((name) => name.test(path));
