// GitHub Actions. `${{ }}` is filled in before a script runs, so its value is part of the script.
import type { Match } from '../rules/match.js';
import { get, type Item } from './tree.js';

/** Anyone can cause these, and they run with the repository's secrets. */
const OPEN_TRIGGER =
  /^(pull_request_target|issues|issue_comment|discussion|discussion_comment|workflow_run)$/;

/** The fields of an event that hold free text. */
const OUTSIDERS_TEXT =
  /\bgithub\.(head_ref|event\.((issue|pull_request|discussion|comment|review|review_comment|answer)\.(title|body)|pull_request\.head\.(ref|label|repo\.(default_branch|description|homepage))|workflow_run\.(head_branch|display_title|head_repository\.description)|(workflow_run\.)?(head_commit|commits(\.\*|\[\d+\]))\.(message|(author|committer)\.(name|email))|pages(\.\*|\[\d+\])\.page_name))\b|toJSON\(github(\.event(\.(issue|pull_request|comment))?)?\)/i;

/** Parts of an expression that give true or false, whatever the text. */
const TEST =
  /\b(contains|startsWith|endsWith)\([^()]*\)|[\w.]+ ?[=!]= ?('[^']*'|[\w.]+)|[\w.]+ ?&&/gi;
const EXPRESSION = /\$\{\{([^}]{0,200}(?:\}[^}]{1,200}){0,3}?)\}\}/g;

const HEAD_OF_PULL_REQUEST =
  /github\.head_ref|pull_request\.(head\.(sha|ref)|merge_commit_sha)|workflow_run\.head_(sha|commit\.id)|refs\/pull\//;
const CHECKS_OUT_BY_HAND =
  /\bgh pr checkout\b|\bgit (checkout|switch)\b.{0,100}(pull_request\.head\.|head_ref)/;
/** These run what the checkout says: its scripts, its build files or its settings. */
const RUNS_PROJECT_CODE =
  /(^|[\s;&|])((npm|pnpm|bun) (ci|i|install|run|test|exec|build)|npx|yarn|make|mvn|gradle|pip3? install (-[re]|\.)|uv (run|sync)|poetry (run|install)|pytest|tox|bundle|rake|composer install|cargo (build|test|run|clippy)|go (run|test|generate)|dotnet (build|test|run)|terraform plan|pre-commit run|(python3?|node|bash|sh) [\w./-]+\.\w+)(\s|$)|(^|[;&|] ?)\.\/\w/m;

/** A condition that keeps outsiders out, or leaves it to a maintainer to let them in. */
const GATE =
  /author_association|\.labels?\b|head\.repo\.(full_name ?==|fork)|head_repository\.(full_name|fork)|(actor|\.login) ?==|\.merged\b|workflow_run\.event ?(== ?'(push|release|schedule)|!= ?'pull_request)|needs\.[\w-]+\.outputs\.[\w-]*(auth|allow|permi|member|trust|approv)/;
const CHECKS_PERMISSION = /permission|membership|is-org-member/i;

interface Context {
  source: string;
  isOpen: boolean;
  /** An outsider needs a maintainer's action first. */
  isGated: boolean;
  /** The variables that hold an outsider's text. */
  tainted: (name: string) => boolean;
}

function holdsOutsidersText(expression: string, tainted: Context['tainted']): boolean {
  const values = expression.replace(TEST, '');
  return OUTSIDERS_TEXT.test(values) || tainted(/\benv\.(\w+)/.exec(values)?.[1] ?? '');
}

function withVariables(outer: Context, scope: Item): Context {
  const { fields } = get(scope, 'env');
  const tainted = (name: string): boolean => {
    const value = fields.get(name)?.text.slice(0, 500);
    return value === undefined ? outer.tainted(name) : holdsOutsidersText(value, outer.tainted);
  };
  return { ...outer, tainted, isGated: outer.isGated || GATE.test(get(scope, 'if').text) };
}

function checkScript(step: Item, context: Context): Match[] {
  const isScripted = get(step, 'uses').text.startsWith('actions/github-script');
  const { at } = isScripted ? get(step, 'with', 'script') : get(step, 'run');
  const expressions = [...context.source.slice(at.start, at.end).matchAll(EXPRESSION)];
  return expressions.flatMap(({ 0: whole, 1: expression = '', index }) => {
    // JSON is a literal in JavaScript, though not in a shell.
    const isLiteral = isScripted && /^\s*toJSON\(/i.test(expression);
    if (isLiteral || !holdsOutsidersText(expression, context.tainted)) return [];
    const start = at.start + index;
    const place = { start, end: start + whole.length };
    const severity = context.isOpen && context.isGated ? 'MEDIUM' : undefined;
    return [{ rule: 'workflow-script-injection', at: place, isWeak: !context.isOpen, severity }];
  });
}

function checkoutOfHead(step: Item): Item | undefined {
  const [ref, run] = [get(step, 'with', 'ref'), get(step, 'run')];
  if (CHECKS_OUT_BY_HAND.test(run.text)) return run;
  const isCheckout = get(step, 'uses').text.startsWith('actions/checkout');
  return isCheckout && HEAD_OF_PULL_REQUEST.test(ref.text) ? ref : undefined;
}

function checkCheckout(steps: Item[], context: Context): Match[] {
  const index = steps.findIndex(checkoutOfHead);
  const step = steps[index];
  const checkout = step && checkoutOfHead(step);
  if (!step || !checkout || !context.isOpen) return [];
  const runsIt = steps
    .slice(index)
    .some(
      (one) =>
        get(one, 'uses').text.startsWith('./') || RUNS_PROJECT_CODE.test(get(one, 'run').text),
    );
  // Beside the trusted checkout, the pull request may only be read.
  const isWeak = withVariables(context, step).isGated || get(step, 'with', 'path').text !== '';
  return runsIt ? [{ rule: 'workflow-untrusted-checkout', at: checkout.at, isWeak }] : [];
}

function checkPermissions(scope: Item): Match[] {
  const { text, at } = get(scope, 'permissions');
  return text === 'write-all' ? [{ rule: 'workflow-write-all', at }] : [];
}

/** Said once for a file, as its fix is the same for each. */
function checkActions(jobs: Item[]): Match[] {
  return jobs.flatMap((job) => get(job, 'steps').items.flatMap(checkAction)).slice(0, 1);
}

function checkAction(step: Item): Match[] {
  const { text, at } = get(step, 'uses');
  const isBranch = /^(?!actions\/|github\/)[\w-]+\/[\w./-]+@(main|master|develop|latest)$/.test(
    text,
  );
  return isBranch ? [{ rule: 'action-from-branch', at }] : [];
}

const isGate = (job: Item): boolean =>
  job.fields.has('environment') ||
  GATE.test(get(job, 'if').text) ||
  get(job, 'steps').items.some((step) =>
    CHECKS_PERMISSION.test(get(step, 'uses').text + get(step, 'name').text),
  );

function checkJob(job: Item, outer: Context, gates: Set<string>): Match[] {
  const needs = get(job, 'needs');
  const isGated = isGate(job) || [needs, ...needs.items].some(({ text }) => gates.has(text));
  const context = withVariables({ ...outer, isGated: outer.isGated || isGated }, job);
  const steps = get(job, 'steps').items;
  return [
    ...checkPermissions(job),
    ...checkCheckout(steps, context),
    ...steps.flatMap((step) => checkScript(step, withVariables(context, step))),
  ];
}

/** Only maintainers add labels and assignees. */
function needsMaintainer(trigger: Item): boolean {
  const types = get(trigger, 'types');
  const names = types.text ? [types] : types.items;
  return (
    names.length > 0 &&
    names.every(({ text }) => /^(un)?(labeled|assigned)$|^milestoned$/.test(text))
  );
}

export function checkWorkflow(document: Item, source: string): Match[] {
  const on = get(document, 'on');
  const triggers = [on.text, ...on.items.map(({ text }) => text), ...on.fields.keys()];
  const open = triggers.filter((name) => OPEN_TRIGGER.test(name));
  const isGated = open.every(
    (name) =>
      needsMaintainer(get(on, name)) ||
      (name === 'workflow_run' && get(on, name).fields.has('branches')),
  );
  const context = withVariables(
    // Any workflow may call an action, so its triggers are not known.
    {
      source,
      isOpen: open.length > 0 || document.fields.has('runs'),
      isGated,
      tainted: () => false,
    },
    document,
  );
  const jobs = [...get(document, 'jobs').fields];
  const gates = new Set(jobs.filter(([, job]) => isGate(job)).map(([name]) => name));
  // The steps of a composite action are under `runs`.
  const all = [...jobs.map(([, job]) => job), get(document, 'runs')];
  return [
    ...checkPermissions(document),
    ...checkActions(all),
    ...all.flatMap((job) => checkJob(job, context, gates)),
  ];
}
