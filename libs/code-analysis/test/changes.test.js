// A scan of one changed file must report what that file causes in others.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { ScanPool } from '#code-analysis';

const pool = new ScanPool({ threads: 1, timeoutMs: 60_000 });
afterAll(() => pool.close());

const OLD_FLAW = { 'old.js': 'eval(location.hash);' };

test.each([
  [
    'a template that it renders',
    `app.get('/', (req, res) => res.render('page', { q: req.query.q }));`,
    { 'page.ejs': '<p><%- q %>' },
    'page.ejs xss',
  ],
  [
    'a field that it stores',
    `app.post('/', (req) => Note.create({ text: req.body.text }));`,
    { 'page.ejs': '<p><%- note.text %>' },
    'page.ejs xss',
  ],
  [
    'a router that it mounts',
    `const app = require('express')();\napp.use('/admin', require('./beds'));`,
    {
      'beds.js': `const router = (module.exports = require('express').Router());\nrouter.get('/', (req) => {});`,
    },
    'beds.js missing-authentication',
  ],
  [
    'a check that it makes for another file',
    'exports.isKnown = (name) => name.length > 0;',
    {
      'ping.js': `const { isKnown } = require('./changed');\napp.get('/', (req) => isKnown(req.query.a) && exec(req.query.a));`,
    },
    'ping.js command-injection',
  ],
])('%s', async (_, code, others, expected) => {
  const folder = mkdtempSync(join(tmpdir(), 'bartizan-change-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = Object.entries({ 'changed.js': code, ...others, ...OLD_FLAW });
  for (const [name, text] of files) writeFileSync(join(folder, name), text);
  const paths = files.map(([name]) => join(folder, name));
  const analyses = await pool.scanProject({ paths, changed: paths.slice(0, 1) });
  expect(
    analyses.flatMap(({ path, findings }) =>
      findings.map(({ rule_id }) => `${basename(path)} ${rule_id}`),
    ),
  ).toEqual([expected]);
});
