// Joins what templates write unescaped with what the code gives them, and with what requests store.
import type { AppFacts, Render } from '../app/facts.js';
import type { TraceStep } from '../findings/finding.js';
import type { Placed } from '../findings/placed.js';
import { snakeCase } from '../ir/walk.js';
import { addTo } from '../project/files.js';
import type { Output } from '../templates/template.js';
import { modelName } from '../values/records.js';
import type { FileReport } from './file-report.js';
import type { StoredData } from './stored-data.js';

const rootOf = (variable: string): string => snakeCase(variable.split('.')[0] ?? '');
const stemOf = (path: string): string =>
  path.replace(
    /(\.(html?|blade|twig|php|erb|ejs|pug|jade|hbs|handlebars|njk|j2|jinja2?|jsp|cshtml|tmpl|gohtml))+$/,
    '',
  );

/** Laravel writes `users.show` for `users/show`. */
const asPath = (name: string): string =>
  `/${stemOf(name)
    .replace(/^\.?\//, '')
    .replaceAll('.', '/')}`;

/** A name that is found from the top of a folder of templates does not also mean one further down. */
function names({ template }: Render, path: string, fromTop: Set<string>): boolean {
  const name = asPath(template);
  if (template === '' || !asPath(path).endsWith(name)) return false;
  return !fromTop.has(name) || nameFromTop(path) === name;
}

const nameFromTop = (path: string): string =>
  asPath(path).replace(/.*\/(templates|views)(?=\/)/, '');

function isPartOf(first: string, second: string): boolean {
  const [whole, part] = [first, second].map((name) => `${name.toLowerCase()}.`);
  return part?.startsWith(whole ?? '') === true;
}

/** A layout or a partial is named by no call, and sees the variables of any page. */
const IS_SHARED = /layout|base|partial|include|component|shared|(^|\/)_|header|footer|nav/i;

interface Source {
  trace: TraceStep[];
  isDoubtful?: boolean;
}

class Outputs {
  private readonly renders = new Map<string, Render[]>();
  private readonly isEscapingOff: boolean;

  constructor(
    facts: AppFacts,
    private readonly stored: StoredData,
    private readonly fromTop: Set<string>,
  ) {
    for (const render of facts.renders) addTo(this.renders, rootOf(render.variable), render);
    this.isEscapingOff = facts.marks.includes('escaping off');
  }

  judge(path: string, output: Output): Placed[] {
    const { at, escaping, context, references, isFiltered } = output;
    const isRaw = escaping.startsWith('off') || (this.isEscapingOff && escaping !== 'html');
    const isEscaped =
      escaping === 'contextual' || context === 'text' || context === 'comment' || isFiltered;
    if (!isRaw && isEscaped) return [];
    const match = { rule: 'xss' as const, path, at };
    if (references.some(({ isRequest }) => isRequest))
      return [{ ...match, isWeak: isFiltered, confidence: isFiltered ? 'low' : 'high' }];
    const source = references.map(({ variable }) => this.sourceOf(path, variable)).find(Boolean);
    if (source) {
      // An address is most often checked when it is taken in, by a form's field or a schema.
      const isWeak = isFiltered || source.isDoubtful || (!isRaw && context === 'address');
      return [{ ...match, trace: source.trace, isWeak, confidence: isWeak ? 'low' : 'medium' }];
    }
    const isUnknown = references.some(({ variable }) => !this.isSafe(path, variable));
    return escaping === 'off' && isUnknown && !isFiltered ? [{ ...match, isWeak: true }] : [];
  }

  private rendersOf(path: string, variable: string): Render[] {
    const all =
      this.renders
        .get(rootOf(variable))
        ?.filter((one) => isPartOf(one.variable, variable) || isPartOf(variable, one.variable)) ??
      [];
    const own = all.filter((render) => names(render, path, this.fromTop));
    return own.length > 0
      ? own
      : all.filter(
          (render) => IS_SHARED.test(path) || (render.template === '' && isNeighbour(render, path)),
        );
  }

  private isSafe(path: string, variable: string): boolean {
    const renders = this.rendersOf(path, variable);
    return renders.length > 0 && renders.every(({ isSafe }) => isSafe);
  }

  private sourceOf(path: string, variable: string): Source | undefined {
    const renders = this.rendersOf(path, variable);
    const attacked = renders.filter(({ trace }) => trace);
    const render = attacked.find(({ isGuessed }) => !isGuessed) ?? attacked[0];
    if (render?.trace) {
      // A Rails partial's variables are most often its own locals, whatever other controllers set.
      const isByNameAlone = /\/_[^/]+\.(erb|haml)$/.test(path) && !isNeighbour(render, path);
      return { trace: render.trace, isDoubtful: isByNameAlone || render.isGuessed };
    }
    return this.isSafe(path, variable) ? undefined : this.storedSourceOf(variable, renders);
  }

  private storedSourceOf(variable: string, renders: Render[]): Source | undefined {
    const [last = '', owner] = variable.split('.').reverse().map(snakeCase);
    const record = renders.find((render) => render.record)?.record;
    // A lone name is a field only inside a loop that does not name its item, as in Handlebars.
    if (owner === undefined && renders.length > 0 && !record?.field) return undefined;
    const models = [record?.model, modelName(owner?.replace(/^current_/, '') ?? '')];
    const writer = models
      .map((model) => model && this.stored.writerOf(model, record?.field ?? last, 'xss'))
      .find(Boolean);
    if (writer) return writer;
    // A request stores a field of this name, in a model that may be another one.
    const alike = record?.model ? undefined : this.stored.writerOf('', last, 'xss');
    // With escaping off everywhere, one field or another is bound to get through.
    return alike && { trace: alike.trace, isDoubtful: !this.isEscapingOff };
  }
}

/** Rails and ASP.NET keep a controller's templates in a folder of its name. Spring names one in a string. */
function isNeighbour({ path: code }: Render, template: string): boolean {
  const controller = /(\w+?)_?controller\.(rb|cs)$/i.exec(code)?.[1];
  return (
    controller === undefined || template.toLowerCase().includes(`/${controller.toLowerCase()}/`)
  );
}

export function checkOutputs(reports: FileReport[], facts: AppFacts, stored: StoredData): Placed[] {
  const templates = reports.filter(({ kind }) => kind === 'template');
  const outputs = new Outputs(
    facts,
    stored,
    new Set(templates.map(({ path }) => nameFromTop(path))),
  );
  return reports.flatMap(({ path, outputs: written = [] }) =>
    written.flatMap((output) => outputs.judge(path, output)),
  );
}
