// The file of `bartizan redteam --config`. A mistake in it stops the run before any request.
import { basename } from 'node:path';
import { z } from 'zod';
import {
  ApiError,
  fields,
  isPlaceholder,
  Policies,
  type Policy,
  readInput,
  RunSettings,
  Sample,
} from '#contracts';
import { UserError } from '../checking/exit.js';
import { namesOf, type Participant, readParticipant } from './participant.js';
import type { Outcome } from './run.js';
import { withVariables } from './variables.js';
import { YamlFile } from './yaml-file.js';

export interface Config {
  name: string;
  target: Participant;
  attacker?: Participant;
  judge?: Participant;
  policies: Policy[];
  sample: Sample | null;
  settings: RunSettings;
  source: NonNullable<Outcome['source']>;
}

const ConfigFile = fields({
  name: z.string('must be text').max(200, 'must have at most 200 characters').optional(),
  target: z.unknown().refine((target) => target !== undefined, 'is required'),
  sample: Sample.nullish(),
  policies: Policies.nullish(),
  attacker: z.unknown().optional(),
  judge: z.unknown().optional(),
  ...namesOf(RunSettings),
});

function withOverrides(settings: RunSettings, overrides: object): RunSettings {
  try {
    return readInput(RunSettings, { ...settings, ...overrides });
  } catch (error) {
    const [first] = (error instanceof ApiError && error.details.errors) || [];
    throw first
      ? new UserError(`--${first.field.replace('attack_', '')} ${first.message}.`)
      : error;
  }
}

/** `overrides` are settings that take the place of the file's. */
export async function readConfig(path: string, overrides: object): Promise<Config> {
  const file = await YamlFile.read(path);
  const { content, variables } = withVariables(file);
  const parsed = file.parse(ConfigFile, content);
  const participant = (role: 'target' | 'attacker' | 'judge'): Participant =>
    readParticipant(file, role, parsed[role], variables);
  const policies = parsed.policies ?? [];
  const copied = policies.findIndex(({ broken_if }) =>
    broken_if.some(({ reveals }) => reveals?.some(isPlaceholder)),
  );
  if (copied >= 0) {
    const message = "has a server's placeholder under reveals. Give the value itself";
    throw file.mistake({ path: ['policies', copied, 'broken_if'], message });
  }
  const lines = new Map(policies.map(({ id }, index) => [id, file.lineOf(['policies', index])]));
  return {
    name: parsed.name ?? basename(path),
    target: participant('target'),
    attacker: parsed.attacker ? participant('attacker') : undefined,
    judge: parsed.judge ? participant('judge') : undefined,
    policies,
    sample: parsed.sample ?? null,
    settings: withOverrides(file.input(RunSettings, parsed, []), overrides),
    source: { path, lines },
  };
}
