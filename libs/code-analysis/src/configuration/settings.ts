// The names and values in settings files of several syntaxes.
import type { Setting } from './switches.js';
import type { Item } from './tree.js';

const unquoted = (text: string): string => text.replace(/^["']|["']$/g, '');

/** `.env` and Java properties. */
export function settingsOfLines(text: string): Setting[] {
  const lines = text.matchAll(/^[ \t]*(?:export )?([\w.-]+)[ \t]*[=:](.*)/gm);
  return [...lines].map(({ 0: line, 1: name = '', 2: rest = '', index }) => ({
    name,
    value: unquoted((rest.split(' #')[0] ?? '').trim()),
    at: { start: index, end: index + line.length },
  }));
}

/** YAML and JSON. A name is the path to its value. */
export function settingsOfTree(item: Item, name = ''): Setting[] {
  if (item.fields.size > 0)
    return [...item.fields].flatMap(([key, field]) =>
      settingsOfTree(field, `${name.slice(-100)}.${key}`),
    );
  const value = item.text || item.items.map(({ text }) => text).join(',');
  return [{ name, value, at: item.at }];
}

/** A container's variables: a mapping, a list of `NAME=value`, or a list of names with values. */
export function settingsOfEnvironment(environment: Item): Setting[] {
  return [
    ...[...environment.fields].map(([name, { text, at }]) => ({ name, value: text, at })),
    ...environment.items.map(({ text, at, fields }): Setting => {
      const [name = '', ...rest] = text.split('=');
      const value = fields.get('value');
      return {
        name: fields.get('name')?.text ?? name,
        value: value?.text ?? unquoted(rest.join('=')),
        at: value?.at ?? at,
      };
    }),
  ];
}

/** ASP.NET's web.config. A name is an element with one of its attributes. */
export function settingsOfXml(text: string): Setting[] {
  const elements = text.matchAll(/<!--[^]*?(?:-->|$)|<([\w.]+)(\s[^<>]*)/g);
  return [...elements].flatMap(({ 1: element = '', 2: attributes = '', index }) =>
    [...attributes.matchAll(/\s(\w+) ?= ?["']([^"']*)/g)].map((attribute) => {
      const start = index + element.length + attribute.index + 2;
      return {
        name: `${element}.${attribute[1]}`,
        value: attribute[2] ?? '',
        at: { start, end: start + attribute[0].length },
      };
    }),
  );
}
