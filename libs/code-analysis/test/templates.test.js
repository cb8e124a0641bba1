import { test } from 'vitest';
import { expectMarked } from './project.js';

const STORES = { 'save.js': `app.post('/notes', (req) => Note.create({ text: req.body.text }));` };

test.each([
  ['a.html', '{% for note in notes %}<p>{{ note.text }}', '{{ note.text|safe }}'],
  ['a.twig', '<p>{{ note.text }}', '{{ note.text|raw }}'],
  ['a.ejs', '<p><%= note.text %><%- include("b") %>', '<%- note.text %>'],
  ['a.pug', 'p= note.text', 'p !{note.text}'],
  ['a.hbs', '{{#each notes as |one|}}<p>{{one.text}}', '{{{one.text}}}'],
  [
    'a.html.erb',
    '<p><%= @note.text %><%= sanitize(@note.text).html_safe %>',
    '<%= raw @note.text %>',
  ],
  ['a.blade.php', '<p>{{ $note->text }}{!! e($note->text) !!}', '{!! $note->text !!}'],
  ['a.html', '<p th:text="${note.text}">', '<p th:utext="${note.text}">'],
  ['a.jsp', '<p><c:out value="${note.text}"/>', '${note.text}'],
  ['a.cshtml', '<p>@Model.Note.Text', '@Html.Raw(Model.Note.Text)'],
  ['a.vue', '<p>{{ note.text }}</p>', '<p v-html="note.text"></p>'],
  ['a.svelte', '<p>{note.text}', '{@html note.text}'],
  ['a.component.html', '<p [innerHTML]="note.text">', '<p [innerHTML]="note.text | safeHtml">'],
  ['a.html', '<p title="{{ note.text }}">', '<p title={{ note.text }} >'],
  [
    'a.html',
    '<script>show("{{ note.text }}", {{ note.text|tojson }})</script>',
    '<script>show({{ note.text }})</script>',
  ],
  ['a.html', '<a href="/notes/{{ note.text }}">', `<a onclick="show('{{ note.text }}')">`],
])('stored data in %s: %s is safe, and %s is not', (path, safe, unsafe) =>
  expectMarked({ ...STORES, [path]: `${safe}\n${unsafe} finds HIGH xss` }),
);

test('a variable is judged by what the route gives it', () =>
  expectMarked({
    'app.py': `from flask import render_template, request
@app.route("/")
def search():
    return render_template("search.html", asked=request.args["q"], banner="<b>Sale</b>", help=HELP())`,
    'templates/search.html': `<p>{{ asked }} {{ banner|safe }}
{{ asked|safe }} finds HIGH xss
{{ footer|safe }} finds MEDIUM xss
{{ request.args.q|safe }} finds HIGH xss
{# {{ asked|safe }} #}`,
    'templates/other.html': `<p title={{ asked }}>`,
  }));

test('Go escapes by context with html/template, and not at all with text/template', async () => {
  const project = (library, mark) => ({
    'main.go': `package main
import ("${library}/template"; "net/http")
var pages = template.Must(template.ParseGlob("*.gohtml"))
func show(w http.ResponseWriter, r *http.Request) {
  pages.ExecuteTemplate(w, "a.gohtml", Page{Name: r.FormValue("name")})
}`,
    'a.gohtml': `<p title={{ .Name }} > ${mark}`,
  });
  await expectMarked(project('html', ''));
  await expectMarked(project('text', 'finds HIGH xss'));
});

test('the scripts of a page and the scriptlets of a JSP are read as code', () =>
  expectMarked({
    'a.html': `<script>
{% if greeting %}const name = "{{ name }}";{% endif %}
document.write(location.hash); // finds HIGH xss
</script>`,
    'a.jsp': `<p><% String name = request.getParameter("name"); %>
<%= name %> finds HIGH xss
<% statement.executeQuery("SELECT id FROM plants WHERE name = " + name); %> finds CRITICAL sql-injection`,
  }));

test('a field that agrees with a stored one in its name alone is MEDIUM', () =>
  expectMarked({ ...STORES, 'a.vue': '<p v-html="label.text"></p> finds MEDIUM xss' }));

test('a Django form stores its fields, and a fragment needs no tag', () =>
  expectMarked({
    'forms.py':
      'class NoteForm(ModelForm):\n    class Meta:\n        model = Note\n        fields = ["slug"]',
    'templates/note.html': 'Note {{ note.slug|safe }} finds HIGH xss',
    'templates/mail_subject.html': 'Note {{ note.slug|safe }}',
  }));
