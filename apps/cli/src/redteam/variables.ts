import { isRecord } from '#contracts';
import type { Path, YamlFile } from './yaml-file.js';

const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;
/** As other tools write one. Taken as text, it would be a wrong key or a value that is never found. */
const OTHER_SPELLING = /^(?:Bearer )?\$[A-Z][A-Z\d_]+$|\$\{[A-Z_]\w*:|\{\{ *(?:env|secrets)\./;
const MAX_DEPTH = 30;

/** These are shown in reports, so nothing from the environment goes into them. */
const SHOWN: PropertyKey[] = ['id', 'rule', 'asks', 'ask', 'name'];

export interface Variable {
  name: string;
  value: string;
  path: Path;
}

/** The file's content with each `${NAME}` replaced from the environment. */
export function withVariables(file: YamlFile): { content: unknown; variables: Variable[] } {
  const variables: Variable[] = [];
  const valueOf = (name: string, path: Path): string => {
    const value = process.env[name]?.trim();
    if (!value)
      throw file.mistake({ path, message: `needs the variable ${name}, which is not set` });
    variables.push({ name, value, path });
    return value;
  };
  const filledText = (text: string, path: Path): string => {
    if (OTHER_SPELLING.test(text) && !path.includes('command'))
      throw file.mistake({ path, message: 'must name a variable as ${NAME}' });
    return text.replace(VARIABLE, (_, name: string) => valueOf(name, path));
  };
  const filled = (value: unknown, path: Path): unknown => {
    if (path.length > MAX_DEPTH)
      throw file.mistake({ path: path.slice(0, 2), message: 'is nested too deeply' });
    if (typeof value === 'string') return filledText(value, path);
    if (Array.isArray(value)) return value.map((item, index) => filled(item, [...path, index]));
    if (!isRecord(value)) return value;
    const isShown = (key: string): boolean => !isConnection(path) && SHOWN.includes(key);
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.map(([key, inner]) => [key, isShown(key) ? inner : filled(inner, [...path, key])]),
    );
  };
  return { content: filled(file.content(), []), variables };
}

function isConnection([section]: Path): boolean {
  return section === 'target' || section === 'attacker' || section === 'judge';
}
