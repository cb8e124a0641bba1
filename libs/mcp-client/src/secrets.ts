/** Shorter values are settings, such as `true`. */
const MIN_LENGTH = 8;

export function withoutSecrets(text: string, values: string[]): string {
  return values
    .filter((value) => value.length >= MIN_LENGTH)
    .reduce((masked, value) => masked.replaceAll(value, '***'), text);
}
