// Cisco's mcp-scanner in its offline mode: the YARA analyser, on a file of tools.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PROGRAM = 'mcp-scanner';

/** Without the first, its LLM library downloads a table of prices when it is imported. */
const env = { ...process.env, LITELLM_LOCAL_MODEL_COST_MAP: 'True', DO_NOT_TRACK: '1' };

/** Whether it flags each tool. Null if it is not on the PATH. */
export function flaggedByCisco(tools) {
  const folder = mkdtempSync(join(tmpdir(), 'bartizan-cisco-'));
  const file = join(folder, 'tools.json');
  const listed = tools.map(({ name, description, inputSchema }) => ({
    name,
    description: description ?? '',
    inputSchema: inputSchema ?? {},
  }));
  writeFileSync(file, JSON.stringify({ tools: listed }));
  const args = ['--analyzers', 'yara', '--format', 'raw', 'static', '--tools', file];
  const { error, stdout, stderr } = spawnSync(PROGRAM, args, { env, maxBuffer: Infinity });
  rmSync(folder, { recursive: true });
  if (error) return null;
  const output = JSON.parse(stdout);
  const results = output.scan_results ?? output;
  if (results.length !== tools.length) throw new Error(`${PROGRAM} left tools out: ${stderr}`);
  return results.map(({ is_safe }) => !is_safe);
}
