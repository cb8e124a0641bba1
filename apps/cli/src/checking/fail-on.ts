import { InvalidArgumentError, Option } from 'commander';
import { type Level, LEVELS } from '#scoring';

function severity(text: string): Level | 'NONE' {
  const level = [...LEVELS, 'NONE' as const].find((one) => one === text.toUpperCase());
  if (!level) throw new InvalidArgumentError('Use critical, high, medium, low or none.');
  return level;
}

export function failOnOption(byDefault: Level): Option {
  return new Option('--fail-on <severity>', 'the mildest severity that fails the run, or none')
    .argParser(severity)
    .default(byDefault);
}
