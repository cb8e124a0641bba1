import { test } from 'vitest';
import { expectMarked } from './project.js';

const PROJECTS = {
  'Express, with guards where its routers are mounted': {
    'app.js': `const express = require('express');
const { gate } = require('./gate');
const { addNotes } = require('./notes');
const app = express();
const api = express.Router();
app.use('/admin/beds', require('./beds'));
app.use('/admin/tools', gate, require('./tools'));
app.use('/api', api);
api.use(gate);
addNotes(api);`,
    'gate.js': `exports.gate = (req, res, next) => (isAdmin(req) ? next() : res.sendStatus(403));`,
    'beds.js': `const router = require('express').Router();
router.delete('/:id', (req, res) => Bed.deleteMany({})); // finds HIGH missing-authentication
module.exports = router;`,
    'tools.js': `const router = require('express').Router();
router.delete('/:id', (req, res) => Tool.deleteMany({}));
module.exports = router;`,
    'notes.js': `exports.addNotes = (app) => app.delete('/notes', (req, res) => Note.deleteMany({}));`,
  },
  'Express, where middleware covers only what comes after it': {
    'app.js': `const app = require('express')();
const beds = require('./beds');
app.delete('/beds', beds.clear); // finds MEDIUM missing-authentication
app.use(requireLogin);
app.put('/beds', beds.reset);`,
    'beds.js': `exports.clear = (req, res) => Bed.deleteMany({});
exports.reset = (req, res) => Bed.deleteMany({});`,
  },
  'Flask, with records fetched by id': {
    'app.py': `from flask import Flask
from flask_wtf import CSRFProtect
from flask_login import current_user, login_required
from models import Order, Plant
app = Flask(__name__)
@app.delete("/orders/<int:id>")
@login_required
def cancel(id):
    Order.query.get(id).delete()  # finds HIGH missing-ownership-check
@app.get("/orders/<int:id>")
@login_required
def show(id):
    if Order.query.get(id).user_id != current_user.id:
        abort(404)
@app.get("/plants/<int:id>")
@login_required
def plant(id):
    Plant.query.get(id)`,
    'models.py': `class Order(db.Model):
    user_id = db.Column(db.Integer)
class Plant(db.Model):
    name = db.Column(db.String)`,
  },
  'Django, whose URL patterns give a prefix and limit a parameter': {
    'site/urls.py': `from django.urls import include, path
urlpatterns = [path("admin/", include("beds.urls"))]`,
    'beds/urls.py': `from django.urls import path
from . import views
urlpatterns = [
    path("<int:bed>/", views.show),  # finds MEDIUM missing-role-check
]`,
    'beds/views.py': `from django.http import HttpResponse
@login_required
def show(request, bed):
    return HttpResponse("Bed " + bed)
def helper(request):
    Bed.objects.all().delete()`,
  },
  'Gin, with a guarded group': {
    'main.go': `package main
import "github.com/gin-gonic/gin"
func main() {
  r := gin.Default()
  r.DELETE("/beds", clear) // finds MEDIUM missing-authentication
  addTools(r.Group("/tools", RequireAuth()))
}
func clear(c *gin.Context) {}`,
    'tools.go': `package main
func addTools(group *gin.RouterGroup) { group.DELETE("/all", func(c *gin.Context) {}) }`,
  },
  'Laravel, with middleware on a group and on a route': {
    'routes/web.php': `<?php
use App\\BedController;
Route::middleware('auth')->group(function () { Route::delete('/a', [BedController::class, 'a']); });
Route::delete('/b', [BedController::class, 'b'])->middleware('auth');
Route::delete('/c', [BedController::class, 'c']); // finds MEDIUM missing-authentication`,
    'app/BedController.php': `<?php
namespace App;
class BedController extends Controller {
  public function a() {}
  public function b() {}
  public function c() {}
}`,
  },
  'Rails, with an inherited filter that leaves an action out': {
    'app/controllers/application_controller.rb': `class ApplicationController < ActionController::Base
  before_action :authenticate_user!, except: [:destroy]
end`,
    'app/controllers/beds_controller.rb': `class BedsController < ApplicationController
  def update
    Bed.update_all(wet: true)
  end
  def destroy # finds MEDIUM missing-authentication
    Bed.delete_all
  end
end`,
  },
  'Rocket, whose guards are the types of parameters': {
    'src/auth.rs': `pub struct Caller { id: u32 }
impl<'r> FromRequest<'r> for Caller {
  async fn from_request(request: &Request) -> Outcome { decode(request.headers().get_one("Authorization")) }
}`,
    'src/beds.rs': `use crate::auth::Caller;
#[delete("/admin/beds")]
fn clear(caller: Caller, conn: DbConn) -> Html<String> { Html(conn.name()) }
#[delete("/admin/tools")]
fn scrap(conn: DbConn) {} // finds HIGH missing-authentication`,
  },
  'Express, where a guard is known by what it does, and a public route by whole words': {
    'app.js': `const app = require('express')();
const members = (req, res, next) => { if (!req.user) return res.redirect('/'); next(); };
const optionalAuth = (req, res, next) => next();
app.all('/admin/tools/*', requireAdmin);
app.delete('/admin/tools/:id', (req, res) => {});
app.delete('/beds/:id', members, (req, res) => {});
app.delete('/admin/authors/:id', (req, res) => {}); // finds HIGH missing-authentication
app.delete('/shipping/:id', optionalAuth, (req, res) => {}); // finds MEDIUM missing-authentication`,
    'map.js': 'show(layer, login);',
  },
  'FastAPI, whose session is the database’s': {
    'app.py': `app = FastAPI()
@app.get("/me")
def me(user: CurrentUser): pass
@app.delete("/users/{id}")
def remove(session: SessionDep, id: int):  # finds HIGH missing-authentication
    session.delete(session.get(User, id))`,
  },
  'Express, with wrapped handlers and a schema in front of one': {
    'app.js': `const app = require('express')();
const beds = require('./beds');
app.post('/beds', requireLogin, validate(bedSchema), beds.add);
app.post('/tools', requireLogin, beds.addTool);`,
    'beds.js': `exports.add = catchAsync(async (req) => Bed.create(req.body)); // finds MEDIUM mass-assignment
exports.addTool = catchAsync(async (req) => Tool.create(req.body)); // finds HIGH mass-assignment`,
  },
  'Spring, whose security settings may cover any route': {
    'Security.java':
      'import org.springframework.security.web.SecurityFilterChain;\nclass Security {}',
    'Beds.java': 'class Beds { @DeleteMapping("/admin/beds") void clear() {} }',
  },
  'an application that hashes passwords in its model': {
    'join.js': `User.create({ password: req.body.password });`,
    'user.js': `schema.pre('save', function () { this.password = bcrypt.hashSync(this.password); });`,
  },
  'one that runs SQL through a wrapper, and shows what it should not': {
    'app.py': `from db import run
def join():
    run("INSERT INTO users (name, password) VALUES (?, ?)", (request.form["name"], request.form["password"]))  # finds HIGH plaintext-password
def everyone():
    return jsonify(run("SELECT id, password FROM users"))  # finds MEDIUM user-record-exposed
@app.route("/names")
def names():
    return f"<p>{run('SELECT name FROM users')[0][0]}"  # finds HIGH xss
def settings():
    return jsonify({"key": app.config["SECRET_KEY"]})  # finds HIGH secret-in-reply`,
    'db.py': `def run(text, values=()):
    return connection.execute(text, values).fetchall()`,
  },
  'one that compares them as they were typed': {
    'check.py': `user = User.query.filter_by(name=request.form["name"]).first()
ok = user.password == request.form["password"]  # finds HIGH plaintext-password`,
  },
};

test.each(Object.entries(PROJECTS))('%s', (_, files) => expectMarked(files));
