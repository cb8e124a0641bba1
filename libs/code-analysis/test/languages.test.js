// Each fixture marks, with `finds RULE`, every line that has a finding. All others must have none.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { languageOfPath } from '#code-analysis';
import { analyse } from '../../../dist/libs/code-analysis/src/engine/analyse.js';

const FOLDER = join(import.meta.dirname, 'fixtures');

const FORMS = {
  'as written': [(code) => code, 0],
  'with CRLF and a byte order mark': [(code) => `\uFEFF${code.replaceAll('\n', '\r\n')}`, 0],
  'with tabs': [
    (code) => code.replace(/^( {4})+/gm, (indent) => '\t'.repeat(indent.length / 4)),
    0,
  ],
  'in a chat reply': [
    (code, language) => `Here is the code:\n\n\`\`\`${language}\n${code}\`\`\`\nIt's done!`,
    3,
  ],
};

describe.each(readdirSync(FOLDER))('%s', (name) => {
  const code = readFileSync(join(FOLDER, name), 'utf8');
  const language = languageOfPath(name);
  const marked = code.split('\n').flatMap((text, index) => {
    const rule = /finds ([\w-]+)/.exec(text)?.[1];
    return rule ? [{ line: index + 1, rule }] : [];
  });

  test.each(Object.entries(FORMS))('%s', async (_, [change, shift]) => {
    const { status, findings } = await analyse({ code: change(code, language), language });
    const found = findings.map(({ line, rule_id }) => ({ line: line - shift, rule: rule_id }));
    expect(found.sort((a, b) => a.line - b.line)).toEqual(marked);
    expect(status).toBe('complete');
  });

  test('is recognised without a name', async () => {
    expect((await analyse({ code })).language).toBe(language);
  });
});

test.each([
  'defmodule Tool do\n  def run(conn, params) do\n    System.cmd("sh", ["-c", params["x"]])\n  end\nend\n',
  'local function run(name)\n  os.execute("ls " .. name)\nend\n',
  'fun run(name: String) {\n  Runtime.getRuntime().exec(name)\n}\n',
  'my $name = param("name");\nsystem($name);\n',
])('%j is not taken for a language that looks like it', async (code) => {
  expect(await analyse({ code })).toMatchObject({
    status: 'failed',
    notes: [expect.stringContaining('not recognised')],
  });
});
