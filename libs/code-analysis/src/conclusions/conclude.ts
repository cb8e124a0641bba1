// Judges the reports of all files together. It parses nothing, so it may run on any thread.
import { allFacts, type AppFacts } from '../app/facts.js';
import { describe } from '../findings/describe.js';
import type { FileAnalysis } from '../findings/finding.js';
import { Lines } from '../findings/lines.js';
import type { Placed } from '../findings/placed.js';
import { familyOf, type Language } from '../languages/languages.js';
import { addTo, type Files } from '../project/files.js';

import { checkAccess, uncheckedRoutes } from './access.js';
import type { FileReport } from './file-report.js';
import { checkStoredUses, StoredData } from './stored-data.js';
import { checkOutputs } from './template-outputs.js';
import { type FullRoute, routeTable } from './route-table.js';
import { tempered } from './tempering.js';
import { fewPerSource, standing } from './withdrawals.js';

/** A repository may hold several applications. In these languages, each has such a file. */
const MANIFESTS: Partial<Record<Language, string>> = {
  js: 'package.json',
  py: 'pyproject.toml',
  go: 'go.mod',
  php: 'composer.json',
  rb: 'Gemfile',
};

function applicationsOf(reports: FileReport[], files: Files): FileReport[][] {
  const applications = new Map<string, FileReport[]>();
  for (const report of reports) {
    const family = report.language ? familyOf(report.language) : undefined;
    const manifest = family && MANIFESTS[family];
    addTo(applications, `${family} ${manifest && files.above(report.path, manifest)}`, report);
  }
  return [...applications.values()];
}

const factsOf = (reports: FileReport[]): AppFacts =>
  allFacts(reports.flatMap(({ facts }) => facts ?? []));

export function matchesOf(reports: FileReport[], files: Files): Placed[] {
  const all = factsOf(reports);
  const routes = routeTable(all);
  const stored = new StoredData(all.stores, routes);
  const seesCallers = all.endpoints.length > 0 && files.paths.length > 1;
  const kept = standing(
    reports.flatMap(({ matches }) => matches),
    all,
    stored,
    seesCallers,
  );
  return [
    ...tempered(seesCallers ? fewPerSource(kept) : kept, {
      routes,
      marks: all.marks,
      seesCallers,
      roleOf: (path) => files.role(path),
    }),
    ...checkOutputs(reports, all, stored),
    ...applicationsOf(reports, files).flatMap((application) => checkAccess(factsOf(application))),
    ...checkStoredUses(all, stored),
  ];
}

function analysisOf(report: FileReport, matches: Placed[], files: Files): FileAnalysis {
  const { path, kind, language, otherLanguage, status, notes, lines } = report;
  const analysis: FileAnalysis = {
    path,
    kind,
    language,
    otherLanguage,
    status,
    notes,
    lines,
    findings: [],
    suppressed: [],
  };
  if (matches.length === 0) return analysis;
  const suppressions = new Map(report.suppressions.map((one) => [one.line, one]));
  for (const finding of describe(
    matches,
    new Lines(files.textOrEmpty(path)),
    language ?? undefined,
    path,
    files.role(path),
  )) {
    const { rules, reason } = suppressions.get(finding.line) ?? {};
    const isCovered = reason && (!rules?.length || rules.includes(finding.rule_id));
    if (isCovered) analysis.suppressed.push({ ...finding, reason });
    else analysis.findings.push(finding);
  }
  return analysis;
}

export function conclude(reports: FileReport[], files: Files): FileAnalysis[] {
  const byPath = new Map<string, Placed[]>();
  for (const match of matchesOf(reports, files)) addTo(byPath, match.path, match);
  const unchecked = new Map<string, FullRoute[]>();
  for (const application of applicationsOf(reports, files)) {
    for (const route of uncheckedRoutes(factsOf(application)))
      addTo(unchecked, route.endpoint.path, route);
  }
  return reports.map((report) => ({
    ...analysisOf(report, byPath.get(report.path) ?? [], files),
    uncheckedRoutes: unchecked.get(report.path)?.length,
  }));
}
