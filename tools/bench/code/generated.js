// Projects of any size. Each feature is a route, a service and a store in three files, and every
// tenth passes request data through all three into SQL.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { git, scratchFolder } from './checkouts.js';

const ACTIONS = 12;
const FLAWED_EVERY = 10;

const forEachAction = (write) => Array.from({ length: ACTIONS }, (_, n) => write(n)).join('\n');

function javascript(name, isFlawed) {
  const query = (n) =>
    isFlawed && n === 0
      ? `"SELECT * FROM ${name} WHERE title = '" + title + "'"`
      : `'SELECT * FROM ${name} WHERE title = $1 AND kind = ${n}', [title]`;
  return {
    [`web/${name}/routes.js`]: `const router = require('express').Router();
const service = require('./service');
${forEachAction(
  (n) => `router.get('/${name}/${n}', async (req, res) => {
  const rows = await service.search${n}(req.query.title, Number(req.query.limit));
  if (rows.length === 0) return res.status(404).json({ error: 'none' });
  res.json({ rows, total: rows.length });
});`,
)}
module.exports = router;
`,
    [`web/${name}/service.js`]: `const store = require('./store');
const { tidy } = require('../shared');
${forEachAction(
  (n) => `exports.search${n} = async function (title, limit) {
  const found = [];
  for (const row of await store.find${n}(tidy(title))) {
    if (found.length < limit) found.push({ id: row.id, price: row.price * ${n + 1} });
  }
  return found;
};`,
)}
`,
    [`web/${name}/store.js`]: `const { Pool } = require('pg');
const pool = new Pool();
${forEachAction(
  (n) => `exports.find${n} = async function (title) {
  const result = await pool.query(${query(n)});
  return result.rows;
};`,
)}
`,
  };
}

function python(name, isFlawed) {
  const query = (n) =>
    isFlawed && n === 0
      ? `f"SELECT * FROM ${name} WHERE title = '{title}'"`
      : `"SELECT * FROM ${name} WHERE title = ? AND kind = ${n}", (title,)`;
  return {
    [`api/${name}/routes.py`]: `from flask import Blueprint, jsonify, request
from api.${name} import service
pages = Blueprint("${name}", __name__)
${forEachAction(
  (n) => `@pages.get("/${name}/${n}")
def show${n}():
    rows = service.search${n}(request.args["title"], int(request.args["limit"]))
    if not rows:
        return jsonify(error="none"), 404
    return jsonify(rows=rows, total=len(rows))`,
)}
`,
    [`api/${name}/service.py`]: `from api.${name} import store
from api.shared import tidy
${forEachAction(
  (n) => `def search${n}(title, limit):
    found = []
    for row in store.find${n}(tidy(title)):
        if len(found) < limit:
            found.append({"id": row[0], "price": row[1] * ${n + 1}})
    return found`,
)}
`,
    [`api/${name}/store.py`]: `import sqlite3
${forEachAction(
  (n) => `def find${n}(title):
    cursor = sqlite3.connect("shop.db").cursor()
    cursor.execute(${query(n)})
    return cursor.fetchall()`,
)}
`,
  };
}

export function writeFiles(files, folder = scratchFolder()) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** A committed project of at least this many lines, with the number of its flaws. */
export function generatedProject(wantedLines) {
  const folder = writeFiles({
    'web/shared.js': 'exports.tidy = (text) => text.trim();\n',
    'api/shared.py': 'def tidy(text):\n    return text.strip()\n',
  });
  let [lines, flaws] = [0, 0];
  for (let index = 0; lines < wantedLines; index++) {
    const isFlawed = index % FLAWED_EVERY === 0;
    const files = { ...javascript(`item${index}`, isFlawed), ...python(`item${index}`, isFlawed) };
    writeFiles(files, folder);
    lines += Object.values(files).join('').split('\n').length - 1;
    if (isFlawed) flaws += 2;
  }
  const author = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com'];
  for (const line of ['init', 'add .', 'commit --quiet -m all'])
    git(folder, ...author, ...line.split(' '));
  return { folder, flaws };
}

/** Each module calls the next, and with `isRing` the last calls the first. One ends in `eval`. */
export function importChain(length, isRing) {
  const files = Array.from({ length }, (_, n) => {
    const next = n + 1 < length || isRing ? (n + 1) % length : undefined;
    const [imports, call] =
      next === undefined
        ? ['', 'text']
        : [`import { pass as next } from './m${next}.js';`, 'next(text)'];
    return [
      `m${n}.js`,
      `${imports}\nexport function pass(text) {\n  if (text.length > ${n}) return ${call};\n  return ${n === 1 ? 'eval(text)' : 'text'};\n}\n`,
    ];
  });
  const route =
    "import { pass } from './m0.js';\napp.get('/', (req, res) => res.json(pass(req.query.text)));\n";
  return writeFiles({ ...Object.fromEntries(files), 'app.js': route });
}
