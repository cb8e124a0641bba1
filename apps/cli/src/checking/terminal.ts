import { styleText } from 'node:util';
import type { Level } from '#scoring';

type Style = Parameters<typeof styleText>[0];

export const COLOURS: Record<Level, Style> = {
  CRITICAL: 'magenta',
  HIGH: 'red',
  MEDIUM: 'yellow',
  LOW: 'cyan',
};

export function paint(style: Style, text: string): string {
  const { FORCE_COLOR, NO_COLOR } = process.env;
  const isColoured = FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY && !NO_COLOR;
  return isColoured ? styleText(style, text, { validateStream: false }) : text;
}

/** Scanned code and file names must not be able to drive the terminal. */
export function plain(text: string): string {
  return text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, ' ');
}

export const count = (amount: number, noun: string): string =>
  `${amount} ${noun}${amount === 1 ? '' : 's'}`;
