// What fails the default gate, and what stays below it because the application may mean it.
import { test } from 'vitest';
import { expectMarked } from './project.js';

const PROJECTS = {
  'a flow is doubtful past an unread function of several arguments': {
    'app.js': `const { pick, tidy } = require('some-package');
app.get('/a', (req) => fs.readFileSync(tidy(req.query.name))); // finds HIGH path-traversal
app.get('/b', (req) => fs.readFileSync(pick(THEMES, req.query.name))); // finds MEDIUM path-traversal
app.get('/c', (req) => exec(pick(COMMANDS, req.query.name))); // finds CRITICAL command-injection`,
  },
  'Base64 holds no markup until it is decoded': {
    'app.py': `import base64
@app.route("/a")
def a():
    return "<p>" + base64.b64encode(request.args["a"]).decode()
@app.route("/b")
def b():
    return "<p>" + base64.b64decode(base64.b64encode(request.args["a"])).decode()  # finds HIGH xss`,
  },
  'learning that a file exists is less than reading it': {
    'app.py': `import os
@app.get("/a")
def a():
    return os.path.exists(request.args["name"])  # finds MEDIUM path-traversal
@app.get("/b")
def b():
    os.remove(request.args["name"])  # finds HIGH path-traversal`,
  },
  'administrators may choose a folder': {
    'app.js': `const app = require('express')();
app.post('/a', requireAdmin, (req) => fs.readdirSync(req.body.folder)); // finds MEDIUM path-traversal
app.post('/b', requireLogin, (req) => fs.readdirSync(req.body.folder)); // finds HIGH path-traversal`,
  },
  'a field that only administrators write is trusted': {
    'app.js': `const app = require('express')();
app.post('/a', requireAdmin, (req) => Site.create({ banner: req.body.banner }));
app.post('/b', requireLogin, (req) => Note.create({ text: req.body.text }));`,
    'views/page.ejs': `<%- site.banner %> finds MEDIUM xss
<%- note.text %> finds HIGH xss`,
  },
  'a setting in a development script is not deployed': {
    'app.py': `import requests
@app.get("/")
def index():
    requests.get(URL, verify=False)  # finds HIGH tls-verification-off`,
    'scripts/check.py': `import requests
requests.get(URL, verify=False)  # finds MEDIUM tls-verification-off`,
  },
  "an administrators' route is grave where anyone can sign up": {
    'app.js': `const app = require('express')();
app.post('/register', (req, res) => {});
app.get('/admin/orders', requireLogin, (req, res) => {}); // finds HIGH missing-role-check`,
  },
  'someone who signs up chooses a role': {
    'app.js': `const app = require('express')();
app.post('/register', (req) => User.create({ role: req.body.role })); // finds HIGH mass-assignment
app.post('/members', requireAdmin, (req) => User.create({ role: req.body.role }));`,
  },
  "the fetched user's role is no check of the caller": {
    'app.py': `@app.delete("/a/<int:id>")
@login_required
def remove(id):
    person = User.query.get(id)  # finds HIGH missing-ownership-check
    if not person.is_admin:
        person.delete()
@app.delete("/b/<int:id>")
@login_required
def scrap(id):
    person = User.query.get(id)
    if current_user.is_admin:
        person.delete()`,
  },
  'tokens that others can work out': {
    'password_reset.py': `def make_token(user):
    return hashlib.sha256(user.email.encode()).hexdigest()  # finds HIGH guessable-token
def stored_token(token, email):
    return hashlib.sha256(token + email).hexdigest()
def signed_token(user):
    return hashlib.sha256(SECRET + user.email).hexdigest()`,
    'avatar.py': `def avatar_token(email):
    return hashlib.sha256(email).hexdigest()`,
    'codes.js': `const resetToken = Math.random().toString(36); // finds HIGH weak-random
const nonce = Math.random().toString(36); // finds MEDIUM weak-random
const refreshKey = Math.random();`,
  },
  'a reset link takes its host from the request': {
    'forgot.php': `<?php
function sendLink($to, $code) {
  mail($to, 'Reset', 'https://' . $_SERVER['HTTP_HOST'] . '/r?c=' . $code); // finds HIGH reset-link-from-host
}`,
    'share.php': `<?php
function sendPage($to) { mail($to, 'Look', 'https://' . $_SERVER['HTTP_HOST']); }`,
  },
  "a template's name means the one at the top of its folder": {
    'app.py': `@app.get("/")
def index():
    return render_template("page.html", title=request.args["title"])`,
    'templates/page.html': '{{ title|safe }} finds HIGH xss',
    'templates/print/page.html': '{{ title|safe }} finds MEDIUM xss',
  },
  "Django's patterns are included by their module": {
    'site/urls.py': `from django.urls import include, path
from beds import urls as beds
urlpatterns = [path("admin/", include((beds, "beds")))]`,
    'beds/urls.py': `from django.urls import path
from . import views
urlpatterns = [path("all/", views.show)]  # finds MEDIUM missing-role-check`,
    'beds/views.py': `@login_required
def show(request):
    return render(request, "beds.html")`,
  },
  'syntax that the grammars lack is read': {
    'page.jsx': `const Page = () => <a href="/a?b=1&c=2">Beds & tools</a>;
eval(location.hash); // finds CRITICAL code-injection`,
    'main.go': `package main
func size() *int { return new(4 + 1) }`,
    'lazy.py': `lazy import json
eval(request.args["a"])  # finds CRITICAL code-injection`,
  },
  "Pug's scripts, and a variable that was marked safe earlier": {
    'app.js': `app.get('/', (req, res) => res.render('page', { name: req.query.name }));
app.get('/b', (req, res) => res.render('other', { name: req.query.name }));`,
    'views/page.pug': `p #{name}
script.
  greet(#{name}) // finds HIGH xss`,
    'views/other.njk': `{% set shown = name|safe %}
{{ shown }} finds HIGH xss`,
  },
  'an upload is an open file, and its name is a path': {
    'app.py': `from PIL import Image
@app.post("/")
def add():
    Image.open(request.files["photo"])
    Image.open(request.files["photo"].filename)  # finds HIGH path-traversal`,
  },
  'an extension has no dots': {
    'app.js': `app.get('/a', (req) => fs.readFileSync('icons/x.' + req.query.name.split('.').pop()));
app.get('/b', (req) => fs.readFileSync('icons/' + req.query.name.split(',').pop())); // finds HIGH path-traversal`,
  },
  'a variable named like an operator of MongoDB, and a date that parses': {
    'report.php': `<?php
$where = "day > '" . $_GET['day'] . "'";
if (DateTime::createFromFormat('Y-m-d', $_GET['from'])) $db->query("SELECT * FROM t WHERE day > '" . $_GET['from'] . "'");
$db->query("SELECT * FROM t WHERE $where"); // finds CRITICAL sql-injection`,
  },
  "a search among the caller's own records": {
    'app/controllers/notes_controller.rb': `class NotesController < ApplicationController
  before_action :authenticate_user!
  def destroy
    @user = current_user
    @user.notes.find(params[:id]).destroy
  end
end`,
  },
  "an attribute of the project's that asks for a role": {
    'EditorAttribute.cs': `public class EditorAttribute : AuthorizeAttribute {
  public EditorAttribute() { Roles = "editor"; }
}`,
    'UsersController.cs': `[Authorize]
public class UsersController : Controller {
  [HttpDelete("a/{id}")]
  [Editor]
  public void Remove(int id) { _context.Users.Remove(_context.Users.Find(id)); }
  [HttpDelete("b/{id}")]
  public void Scrap(int id) { _context.Users.Remove(_context.Users.Find(id)); } // finds HIGH missing-ownership-check
}`,
  },
  'a password for development or for tests': {
    'db/seeds.rb': `if Rails.env.development?
  Account.new(password: "Garden-gate-41") # finds MEDIUM hardcoded-password
end
Account.new(password: "Garden-gate-42") # finds HIGH hardcoded-password`,
    'pyproject.toml': `[tool.pytest_env]
DB_PASSWORD = "Garden-gate-43"
[tool.deploy]
DB_PASSWORD = "Garden-gate-44" # finds HIGH hardcoded-password`,
  },
  'a token that the program fetched itself': {
    'app.rb': `def receipt
  JWT.decode(STORE.get("/receipt").body, nil, false) # finds MEDIUM jwt-unverified
end
def sign_in
  JWT.decode(params[:token], nil, false) # finds HIGH jwt-unverified
end`,
  },
  "Rails's expect names the fields, as permit does": {
    'app/controllers/notes_controller.rb': `class NotesController < ApplicationController
  def create
    Note.create(params.expect(note: [:title]))
    Note.create(params[:note]) # finds HIGH mass-assignment
  end
end`,
  },
  'calling a module that was loaded by a computed name loads nothing': {
    'app.js': `const work = require(path.join(__dirname, 'work.js'));
app.get('/', (req) => work(req.query.name));`,
  },
  'a column to sort by is less than any function of a module': {
    'app.py': `import os
@app.get("/")
def index():
    getattr(Note, request.args["sort"])  # finds MEDIUM unsafe-reflection
    getattr(os, request.args["act"])()  # finds HIGH unsafe-reflection`,
  },
  'a guard that is about the owner': {
    'notes.controller.ts': `@Controller('users')
export class UsersController {
  @Delete('a/:id')
  @UseGuards(JwtGuard, ProfileOwnerGuard)
  remove(@Param('id') id: string) { return this.prisma.user.delete({ where: { id } }); }
  @Delete('b/:id')
  @UseGuards(JwtGuard)
  scrap(@Param('id') id: string) { return this.prisma.user.delete({ where: { id } }); } // finds HIGH missing-ownership-check
}`,
  },
  "a page's own path is encoded, and its parameters are not": {
    'templates/form.html': `{% load i18n %}<form action="{{ request.get_full_path }}">
<a href="{{ request.GET.next }}">finds HIGH xss</a>`,
  },
  "a generator's key in a comment, and a profile for development": {
    'config/signing.rb': `# config.secret_key = '9f1c7be2a04d83f65c1b7a90e4d2386fa7c05b1e' # finds MEDIUM hardcoded-password`,
    'application.properties': `mail.host=localhost
%test.mail.password=Garden-gate-45`,
  },
};

test.each(Object.entries(PROJECTS))('%s', (_, files) => expectMarked(files));
