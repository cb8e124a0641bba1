import { readBaseline } from '../checking/baseline.js';
import { EXIT, exitCodeOf, UserError } from '../checking/exit.js';
import { readConfig } from './config.js';
import { assertWritable, publish } from './formats.js';
import { runFromFile } from './from-file.js';
import { gate, passes, withBaseline } from './gate.js';
import { writeStarter } from './init.js';
import { type RedTeamOptions, settingsIn } from './options.js';
import type { Outcome, Run } from './run.js';
import { comparedWith, readSavedRun } from './saved-run.js';
import { runThroughServer } from './through-server.js';

/** Returns the exit code. */
export function runRedTeam(assetId: string | undefined, options: RedTeamOptions): Promise<number> {
  return exitCodeOf(async () => {
    const { init, config } = options;
    if (init) return writeStarter(init === true ? (config ?? 'redteam.yaml') : init);
    if (Boolean(assetId) === Boolean(config)) {
      throw new UserError("Give either --config FILE or an asset's id. --init writes a file.");
    }
    // An engagement costs time and tokens, so all that can be refused is refused before it.
    await assertWritable(options.output ?? []);
    const baseline = options.baseline ? await readBaseline(options.baseline) : undefined;
    const { run, source } = await (assetId ? onServer(assetId, options) : fromFile(options));
    if (!run) return EXIT.passed;

    const outcome = {
      ...gate(baseline ? withBaseline(run, baseline) : run, options.failOn),
      source,
    };
    await publish(outcome, options);
    const hasPassed = options.isGate ? passes(outcome) : run.status === 'completed';
    return hasPassed ? EXIT.passed : EXIT.findings;
  });
}

type Ran = Partial<Pick<Outcome, 'run' | 'source'>>;

async function onServer(assetId: string, options: RedTeamOptions): Promise<Ran> {
  if (options.replay ?? options.compare) {
    throw new UserError('--replay and --compare need --config. A server has /repeat and /compare.');
  }
  const wait = options.wait ?? Boolean(options.output ?? options.baseline);
  const run = await runThroughServer(assetId, { ...options, wait }).catch((error: Error) => {
    throw new UserError(error.message);
  });
  return { run };
}

async function fromFile(options: RedTeamOptions): Promise<Ran> {
  const savedPath = options.replay ?? options.compare;
  const saved = savedPath ? await readSavedRun(savedPath) : undefined;
  const replayed = options.replay ? saved : undefined;
  const overrides = { ...replayed?.settings, ...settingsIn(options) };
  const config = await readConfig(options.config as string, overrides);
  const run: Run = await runFromFile(config, replayed);
  return { run: saved ? comparedWith(saved, run) : run, source: config.source };
}
