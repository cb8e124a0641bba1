import { invalidField } from '#contracts';

/** Keys that follow one another, of which the list has only the commonest lengths. */
const RUNS = [
  'abcdefghijklmnopqrstuvwxyz',
  '01234567890123456789',
  'qwertyuiopasdfghjklzxcvbnm',
].flatMap((run) => [run, [...run].reverse().join('')]);

let list: Promise<Set<string>> | undefined;

/** Loaded at first use, as most processes never see a new password. */
function commonPasswords(): Promise<Set<string>> {
  list ??= import('@zxcvbn-ts/language-common').then(
    ({ dictionary }) => new Set(dictionary['passwords-common']),
  );
  return list;
}

/** The password, and what is left of it without the tricks that guessing tools try first. */
function stemsOf(password: string): string[] {
  const plain = password.toLowerCase().trim();
  const unrepeated = /^(.+?)\1+$/s.exec(plain)?.[1] ?? plain;
  const withoutEnd = plain.replace(/[^\p{L}]{1,6}$/u, '');
  const word = /^[^\p{L}]{1,6}(\p{L}{4}.*)/su.exec(withoutEnd)?.[1] ?? withoutEnd;
  return [plain, unrepeated, withoutEnd, word];
}

export async function assertUncommon(
  field: string,
  password: string,
  email: string,
): Promise<void> {
  const common = await commonPasswords();
  const obvious = ['bartizan', email, email.split('@')[0]];
  const isWeak = (stem: string): boolean =>
    stem.length < 2 ||
    common.has(stem) ||
    obvious.includes(stem) ||
    RUNS.some((run) => run.includes(stem));
  if (stemsOf(password).some(isWeak)) {
    throw invalidField(field, 'is too common or too easy to guess. Try a few unrelated words');
  }
}
