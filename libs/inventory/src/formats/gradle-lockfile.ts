import { expect, type Format } from './format.js';

export const gradleLockfile: Format = {
  ecosystem: 'Maven',
  files: /gradle\.lockfile$|(^|\/)dependency-locks\/[^/]+\.lockfile$/,
  signature: /^# This is a Gradle generated file|^[\w.-]+:[\w.-]+:[\w.-]+=\w/m,
  read: ({ text }) =>
    text.split('\n').flatMap((line, at) => {
      if (/^\s*(#|empty=|$)/.test(line)) return [];
      const [, name, version, configurations] =
        /^([^:\s]+:[^:\s]+):([^=\s]+)(?:=(.*))?$/.exec(line.trim()) ?? [];
      expect(name && version, `line ${at + 1} is not group:artifact:version`);
      const dev = configurations?.split(',').every((one) => /^test|Test/.test(one));
      return { name, version, line: at + 1, dev };
    }),
};
