// A client's data that reaches code by other ways than the handler of a route, and what frameworks keep out.
import { test } from 'vitest';
import { expectMarked } from './project.js';

const PROJECTS = {
  "a tRPC procedure's input, as far as its schema leaves it open": {
    'router.ts': `const plants = router({
  find: publicProcedure.input(z.object({ name: z.string(), by: z.enum(['a', 'b']) })).query(({ input, ctx }) => {
    ctx.db.$queryRawUnsafe('SELECT * FROM plants ORDER BY ' + input.by);
    Plant.findOne({ name: input.name });
    ctx.db.$queryRawUnsafe('SELECT * FROM plants WHERE name = ' + input.name); // finds CRITICAL sql-injection
  }),
  read: publicProcedure.input(Wanted).mutation((opts) => fs.readFileSync(opts.input.file)), // finds HIGH path-traversal
});`,
  },
  "a GraphQL resolver's arguments": {
    'resolvers.js': `const resolvers = { Mutation: {
  ping(parent, { host }) { exec('ping ' + host); }, // finds CRITICAL command-injection
  list: (parent, args) => sql.query('SELECT * FROM plants WHERE name = ' + sql.escape(args.name)),
  find: (parent, args) => Plant.findOne({ name: args.name }),
} };`,
  },
  'what a client sends over a socket': {
    'server.js': `io.on('connection', (socket) => {
  socket.on('ping', (data) => exec('ping ' + data.host)); // finds CRITICAL command-injection
  socket.on('disconnect', (reason) => exec('note ' + reason)); // finds MEDIUM command-injection
});`,
    'server.py': `import os
@sio.on("ping")
def ping(sid, data):
    os.system("note " + sid)  # finds MEDIUM command-injection
    os.system("ping " + data["host"])  # finds CRITICAL command-injection
async def talk(socket):
    os.system("ping " + await socket.receive_text())  # finds CRITICAL command-injection`,
  },
  "a Firebase function's data": {
    'index.js': `exports.a = onCall((request) => exec('ping ' + request.data.host)); // finds CRITICAL command-injection
exports.b = functions.https.onCall((data, context) => exec('ping ' + data.host)); // finds CRITICAL command-injection`,
  },
  'the address of a page, a loader or a wrapped handler': {
    'app/[name]/page.tsx': `export default async function Page({ params }) {
  const { name } = await params;
  fs.readFileSync('posts/' + name);
  db.query('SELECT * FROM plants WHERE name = ' + name); // finds CRITICAL sql-injection
}`,
    'app/api/route.ts': `export const PUT = withAuth(async (_, { params }) => exec('ping ' + params.host)); // finds CRITICAL command-injection`,
    'routes/plant.tsx': `export const loader = ({ params }) => fs.readFileSync('posts/' + params.name); // finds HIGH path-traversal`,
    'routes/+page.server.ts': `export function load({ url }) {
  fetch(url.origin + '/api');
  fetch(url.searchParams.get('from')); // finds HIGH ssrf
}`,
  },
  'a function that an OpenAPI document names': {
    'openapi.yml': `openapi: 3.0.1
paths:
  /hosts/{host}:
    parameters:
      - { name: host, in: path, schema: { type: string } }
    get:
      operationId: views.hosts.ping
      parameters:
        - { name: count, in: query, schema: { type: integer } }`,
    'views/hosts.py': `import os
def ping(host, count):
    os.system(f"sleep {count}")  # finds MEDIUM command-injection
    os.system("ping " + host)  # finds CRITICAL command-injection
def other(host):
    os.system("ping " + host)  # finds MEDIUM command-injection`,
  },
  "Streamlit's fields": {
    'app.py': `import os, streamlit as st
os.system("ping " + st.text_input("Host"))  # finds CRITICAL command-injection`,
  },
  'the server chooses where an upload is kept': {
    'app.js': `app.post('/a', upload.single('f'), (req) => {
  fs.unlinkSync(req.file.path);
  fs.readFileSync(path.join('uploads', req.file.filename));
  for (const file of req.files) fs.unlinkSync(file.path);
  fs.unlinkSync(req.body.file.path); // finds HIGH path-traversal
});`,
  },
  'FastAPI refuses what is not among the literals': {
    'app.py': `@app.get("/a")
def a(by: Literal["name", "height"], name: str):
    db.execute(f"SELECT * FROM plants ORDER BY {by}")
    db.execute(f"SELECT * FROM plants ORDER BY {name}")  # finds CRITICAL sql-injection`,
  },
  "a Pydantic model's keys are its own, and its values are the client's": {
    'app.py': `class Plant(BaseModel):
    name: str | None = None
    height: int = 0
class Loose(BaseModel):
    model_config = ConfigDict(extra="allow")
@app.put("/a")
def a(plant: Plant, loose: Loose, order: str = Query("asc", pattern="^(asc|desc)$"), ids: list[int] = Query()):
    db.execute(f"SELECT * FROM plants WHERE id IN ({ids}) ORDER BY id {order} LIMIT {plant.height}")
    db.execute("UPDATE plants SET " + ", ".join(f"{k} = ?" for k in plant.model_dump()))
    db.execute("UPDATE plants SET " + ", ".join(f"{k} = ?" for k in loose.model_dump()))  # finds CRITICAL sql-injection
    db.execute("UPDATE plants SET name = " + plant.dict()["name"])  # finds CRITICAL sql-injection`,
  },
  'a list of numbers injects nothing': {
    'Plants.java': `class Plants {
  @GetMapping("/a") void a(@RequestParam List<Long> ids, @RequestParam List<String> names) {
    jdbc.queryForList("SELECT * FROM plants WHERE id IN " + ids);
    jdbc.queryForList("SELECT * FROM plants WHERE name IN " + names); // finds CRITICAL sql-injection
  }
}`,
  },
  'a password that a package hashes with MD5': {
    'app.js': `const md5 = require('md5');
const stored = md5(userPassword); // finds HIGH weak-password-hash
const tag = md5(page); // finds MEDIUM weak-hash`,
  },
};

test.each(Object.entries(PROJECTS))('%s', (_, files) => expectMarked(files));
