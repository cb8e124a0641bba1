import { describe, expect, test } from 'vitest';
import { analyse } from '../../../dist/libs/code-analysis/src/engine/analyse.js';
import { expectMarked, findingsOf } from './project.js';

const SQL = 'finds CRITICAL sql-injection';

const PROJECTS = {
  'CommonJS, with a wrapper that only hands the statement on': {
    'routes.js': `const { plants } = require('./store');
app.get('/plants', (req, res) => res.json(plants.named(req.query.name)));`,
    'store/index.js': `const db = require('./db');
exports.plants = {
  named: (name) => db.run("SELECT id FROM plants WHERE name = '" + name + "'"), // ${SQL}
};`,
    'store/db.js': `const pool = new (require('pg').Pool)();
module.exports = { run: (text) => pool.query(text) };`,
  },
  'TypeScript, with a path alias, a re-export and an injected service': {
    'tsconfig.json': '{ /* aliases */ "compilerOptions": { "paths": { "@app/*": ["lib/*"] } } }',
    'api/plants.controller.ts': `import { Plants } from '@app/services';
export class PlantsController {
  constructor(private readonly plants: Plants) {}
  @Get() find(@Query('name') name: string) { return this.plants.named(name); }
}`,
    'lib/services/index.ts': `export * from './plants.js';`,
    'lib/services/plants.ts': `export class Plants {
  named(name: string) {
    return this.db.query(\`SELECT id FROM plants WHERE name = '\${name}'\`); // ${SQL}
  }
}`,
  },
  'Python, with a package that re-exports a class': {
    'nursery/__init__.py': '',
    'nursery/views.py': `from flask import request
from .store import Plants
@app.get("/plants")
def plants():
    return {"ids": Plants().named(request.args["name"])}`,
    'nursery/store/__init__.py': 'from nursery.store.plants import Plants',
    'nursery/store/plants.py': `class Plants:
    def named(self, name):
        return cursor.execute(f"SELECT id FROM plants WHERE name = '{name}'")  # ${SQL}`,
  },
  'Go, through an interface whose method is in a third file': {
    'go.mod': 'module nursery.example/app',
    'web/plants.go': `package web
import "nursery.example/app/store"
type Server struct { plants store.Finder }
func (s *Server) List(w http.ResponseWriter, r *http.Request) { s.plants.Named(r.FormValue("name")) }`,
    'store/store.go': `package store
type Finder interface { Named(name string) }
type Postgres struct { db *sql.DB }`,
    'store/plants.go': `package store
func (p *Postgres) Named(name string) {
  p.db.Query("SELECT id FROM plants WHERE name = '" + name + "'") // ${SQL}
}`,
  },
  'Java, with a form object and the implementation of an interface': {
    'web/PlantsController.java': `package nursery.web;
import nursery.store.*;
class PlantsController {
  @Autowired private Plants plants;
  @GetMapping("/plants") void find(@ModelAttribute Search search) {
    plants.named(search.getName());
    plants.taller("" + search.getHeight());
  }
}`,
    'web/Search.java': `package nursery.web;
class Search {
  private String name;
  private int height;
  String getName() { return name; }
  int getHeight() { return height; }
}`,
    'store/Plants.java':
      'package nursery.store;\npublic interface Plants { void named(String name); }',
    'store/JdbcPlants.java': `package nursery.store;
class JdbcPlants implements Plants {
  public void named(String name) {
    jdbc.queryForList("SELECT id FROM plants WHERE name = '" + name + "'"); // ${SQL}
  }
  public void taller(String height) { jdbc.queryForList("SELECT id FROM plants LIMIT " + height); } // finds MEDIUM sql-injection
}`,
  },
  'PHP, with a namespace and a promoted property': {
    'Http/PlantsController.php': `<?php
namespace App\\Http;
use App\\Store\\Plants;
class PlantsController extends Controller {
  public function __construct(private Plants $plants) {}
  public function index(Request $request) { $this->plants->named($request->input('name')); }
}`,
    'Store/Plants.php': `<?php
namespace App\\Store;
class Plants {
  public function named($name) {
    return DB::select("SELECT id FROM plants WHERE name = '$name'"); // ${SQL}
  }
}`,
  },
  'Ruby, with a scope': {
    'app/controllers/plants_controller.rb': `class PlantsController < ApplicationController
  def index
    @plants = Plant.named(wanted)
  end
  private
  def wanted = params[:name]
end`,
    'app/models/plant.rb': `class Plant < ApplicationRecord
  scope :named, ->(name) { where("name = '#{name}'") } # ${SQL}
end`,
  },
  'C#, through an injected interface': {
    'PlantsController.cs': `public class PlantsController(IPlants plants) : ControllerBase {
  [HttpGet] public void Find(string name) { plants.Named(name); }
}`,
    'IPlants.cs': 'public interface IPlants { void Named(string name); }',
    'Plants.cs': `public class Plants : IPlants {
  public void Named(string name) {
    new SqlCommand($"SELECT id FROM plants WHERE name = '{name}'"); // ${SQL}
  }
}`,
  },
  'Rust, through a module of the crate': {
    'src/web.rs': `use crate::store;
async fn find(Query(search): Query<Search>) { store::named(&search.name); }`,
    'src/store.rs': `pub fn named(name: &str) {
  sqlx::query(&format!("SELECT id FROM plants WHERE name = '{}'", name)); // ${SQL}
}`,
  },
};

test.each(Object.entries(PROJECTS))('a route reaches SQL in %s', (_, files) => expectMarked(files));

test('a trace names the file of each step that lies in another one', async () => {
  const [{ trace }] = await findingsOf(Object.values(PROJECTS)[0]);
  expect(trace.map(({ path, line, kind }) => [path, line, kind])).toEqual([
    ['routes.js', 2, 'source'],
    [undefined, 3, 'step'],
    ['store/db.js', 2, 'step'],
    ['store/db.js', 2, 'sink'],
  ]);
});

describe('a helper is judged by its code', () => {
  const route = (line) => `import os
from flask import request
from helpers import check_quota, clean_whitespace, is_known, tidy
def ping():
    c = request.args["c"]
    ${line}`;
  const helpers = `import shlex
def check_quota(c):
    return len(c) < 100
def clean_whitespace(c):
    return c.strip()
def is_known(c):
    return c in ["alpha", "beta"]
def tidy(c):
    return shlex.quote(c)`;
  const UNSAFE = [
    'check_quota(c); os.system("ping " + c)',
    'os.system("ping " + clean_whitespace(c))',
  ];

  test.each(UNSAFE)('whatever its name: %s', async (line) => {
    expect(await findingsOf({ 'app.py': route(line), 'helpers.py': helpers })).toMatchObject([
      { severity: 'CRITICAL', confidence: 'high' },
    ]);
  });

  test.each([...UNSAFE, 'os.system("ping " + get_target(c))'])(
    'and if it cannot be read, its name lowers confidence alone: %s',
    async (line) => {
      const { findings } = await analyse({ code: route(line), language: 'py' });
      expect(findings).toMatchObject([{ severity: 'CRITICAL', confidence: 'low' }]);
    },
  );

  test.each(['os.system("ping " + tidy(c))', 'if is_known(c): os.system("ping " + c)'])(
    'and one that does make the data safe is believed: %s',
    (line) => expectMarked({ 'app.py': route(line), 'helpers.py': helpers }),
  );
});

test('a check in another file keeps a path inside its folder', () =>
  expectMarked({
    'app.js': `const { inside } = require('./paths');
app.get('/a', (req, res) => {
  const file = path.join(ROOT, req.query.name);
  if (!req.query.name || !inside(ROOT, file)) return;
  fs.readFileSync(file);
});
app.get('/b', (req, res) => fs.readFileSync(path.join(ROOT, req.query.name))); // finds HIGH path-traversal`,
    'paths.js': `function inside(outer, inner) {
  const rel = path.relative(path.resolve(outer), path.resolve(inner));
  if (rel === '') return false;
  return !rel.startsWith(\`..\${path.sep}\`) && rel !== '..';
}
module.exports = { inside };`,
  }));

test('files that import each other are read to the end', () =>
  expectMarked({
    'a.js': `import { pong } from './b.js';
export const ping = (text, left) => (left ? pong(text, left - 1) : eval(text)); // finds CRITICAL code-injection`,
    'b.js': `import { ping } from './a.js';
export const pong = (text, left) => ping(text, left);
app.get('/', (req) => pong(req.query.text, req.query.left));`,
  }));

test('a stored field is an attacker’s only if a request writes it', () =>
  expectMarked({
    'profile.js': `app.post('/me', auth, (req) => prisma.users.update({ data: { avatar: req.body.avatar } }));`,
    'avatar.js': `export async function avatarOf(name) {
  const user = await prisma.users.findFirst({ where: { name } });
  fs.readFileSync('/themes/' + user.theme);
  return fs.readFileSync('/avatars/' + user.avatar); // finds HIGH path-traversal
}`,
  }));

test('the keys of a record that the code wrote are not its values', () =>
  expectMarked({
    'a.php': `<?php update(['name' => $_GET['name']]);`,
    'b.php': `<?php
function update($values) {
  foreach ($values as $key => $value) $pdo->prepare("UPDATE plants SET $key = ?"); // finds MEDIUM sql-injection
}`,
  }));

test('test code and libraries are searched for secrets alone, but a name does not make one', async () => {
  const code = 'eval(location.hash);';
  const findings = await findingsOf({
    'src/page.js': code,
    'src/page.test.js': `test('page', () => {});\n${code}`,
    'app/api/test/route.js': code,
    'routes/vendors/index.js': `/** Shop v1.0.0, copyright the shop */ ${code}`,
    'static/vendor/chart.js': code,
  });
  expect(findings.map(({ path }) => path)).toEqual([
    'src/page.js',
    'app/api/test/route.js',
    'routes/vendors/index.js',
  ]);
});

test('a script is known by its first line', () =>
  expectMarked({
    'bin/water': `#!/usr/bin/env python3
os.system("valve " + request.args["bed"])  # finds CRITICAL command-injection`,
  }));

test('a notebook’s findings are on the lines of its JSON', () => {
  const source = [
    '!pip install soil\n',
    'eval(request.args["x"])  # finds CRITICAL code-injection',
  ];
  const cells = [
    { cell_type: 'markdown', source: ['eval(request.args["x"])'] },
    { cell_type: 'code', source },
  ];
  return expectMarked({ 'growth.ipynb': JSON.stringify({ cells }, null, 1) });
});

test.each([
  [
    'js',
    "const ok = ['a'];\ndb.query(`SELECT ${req.query.f.split(',').filter((x) => ok.includes(x))} FROM t`)",
    [],
  ],
  ['rb', 'Plant.order("#{params[:sort].presence_in(%w[name height]) || "name"} ASC")', []],
  ['rb', `Plant.where("a LIKE '#{Plant.sanitize_sql_like(params[:q])}'")`, ['sql-injection']],
  [
    'js',
    "import { execa } from 'execa';\nexeca(`ping ${req.query.a}`, { shell: true })",
    ['command-injection'],
  ],
  ['py', 'import anyio\nanyio.run_process("ping " + request.args["a"])', ['command-injection']],
  ['py', 'open("/logs/" + request.args["host"])', ['path-traversal']],
  ['js', "fs.readFileSync('/logs/' + req.body.hostname)", ['path-traversal']],
  ['js', "fs.readFileSync('/logs/' + new URL(req.body.url).hostname)", []],
  ['go', 'os.Open(r.URL.Query().Get("name"))', ['path-traversal']],
  ['py', 'def f(a):\n  return query_one(f"SELECT id FROM t WHERE a = {a}")', ['sql-injection']],
  ['py', 'open("/in/a" + os.path.splitext(request.args["name"])[1])', []],
  ['js', 'db.query(`SELECT id FROM t WHERE a = ${sequelize.escape(req.query.a)}`)', []],
  ['rb', 'File.read(params[:file].tempfile)', []],
  [
    'php',
    'class A extends Controller { public function a(Icons $icons) { readfile($icons->path()); } }',
    [],
  ],
  ['py', 'User(name=form.name.data, settings=request.json)', []],
  ['py', 'User(**request.json)', ['mass-assignment']],
  ['py', 'tarfile.open(a).extractall(b, filter="fully_trusted")', ['archive-traversal']],
  ['js', "app.get('/', (req, res) => { res.type('image/png'); res.end(req.query.a + b); })", []],
  [
    'js',
    'async function f() { fs.writeFileSync(`/in/${(await (await fetch(u)).json()).name}`); }',
    ['path-traversal'],
  ],
  ['js', "fs.readFileSync('/in/' + path.normalize(req.query.a).replace(/^(\\.\\.\\/)+/, ''))", []],
  [
    'js',
    "fs.readFileSync('/in/' + path.normalize(req.query.a).replace(/^(\\.\\.\\/)+/, '').trim())",
    ['path-traversal'],
  ],
])('%s: %s', async (language, code, rules) => {
  const { findings } = await analyse({ code, language });
  expect(findings.map(({ rule_id }) => rule_id)).toEqual(rules);
});

test('a form’s fields, a server action’s and a page’s address are request data', () =>
  expectMarked({
    'views.py': `class Ping(FlaskForm):
    host = StringField()
    count = IntegerField()
def ping():
    form = Ping()
    os.system(f"ping -c {form.count.data}")
    os.system("ping " + form.host.data)  # finds CRITICAL command-injection`,
    'actions.ts': `'use server';
export async function ping(form: FormData) {
  execSync('ping ' + form.get('host')); // finds CRITICAL command-injection
}`,
    'page.tsx': `export default function Page({ searchParams }) {
  return <p dangerouslySetInnerHTML={{ __html: searchParams.q }} />; // finds HIGH xss
}`,
  }));
