import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCommand } from '#testing/product/command.js';
import { newFolder } from '#testing/scratch/scratch.js';

test('bartizan scan finds a client file in a folder, and masks its secret', async () => {
  const folder = join(newFolder(), '.cursor');
  mkdirSync(folder);
  const entry = '"db": { "command": "srv", "env": { "DB_PASSWORD": "hush1234" } },';
  writeFileSync(join(folder, 'mcp.json'), `// Ours\n{ "mcpServers": {\n${entry}\n} }`);
  const { code, stdout } = await runCommand([
    'scan',
    join(folder, '..'),
    '--format',
    'json',
    '--fail-on',
    'high',
  ]);
  expect(JSON.parse(stdout).findings).toMatchObject([{ rule_id: 'mcp-exposed-secret', line: 3 }]);
  expect(stdout).not.toContain('hush1234');
  expect(code).toBe(1);
});
