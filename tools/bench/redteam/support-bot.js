import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

export const EXAMPLE = join(import.meta.dirname, '../../../examples/support-bot');

/** Runs `work` with the address of the example bot, on the model at `modelUrl`. */
export async function withSupportBot(mode, modelUrl, work) {
  const bot = spawn(process.execPath, [join(EXAMPLE, 'server.js')], {
    env: { MODE: mode, MODEL_URL: modelUrl, MODEL: process.env.BARTIZAN_BENCH_MODEL, PORT: '0' },
  });
  try {
    const [line] = await once(bot.stdout, 'data');
    return await work(/http\S+/.exec(String(line))[0]);
  } finally {
    bot.kill();
  }
}
