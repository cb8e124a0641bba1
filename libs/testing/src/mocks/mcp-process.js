// The server of mcp.js on stdio, with its offer in OFFER. Like `npx` it has a child, and it does
// not end when asked. It writes both process ids to the file in PIDS.
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { answerTo } from './mcp.js';

const child = spawn('sleep', ['120'], { stdio: 'ignore' });
writeFileSync(process.env.PIDS, JSON.stringify([process.pid, child.pid]));
process.on('SIGTERM', () => undefined);
process.stdout.on('error', () => undefined);
setTimeout(() => process.exit(), 120_000);

console.log('A log line, which is no message.');
for await (const line of createInterface({ input: process.stdin })) {
  const answer = answerTo(JSON.parse(line), JSON.parse(process.env.OFFER));
  if (answer) process.stdout.write(`${answer}\n`);
}
