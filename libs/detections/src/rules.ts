import { createHash } from 'node:crypto';
import { ENDPOINT_HEURISTICS, ENDPOINT_HEURISTICS_BY_RUNTIME } from './heuristics/endpoint.js';
import { type Artefact, WEB_SHELLS } from './heuristics/web-shells.js';
import { WEB_HEURISTICS } from './heuristics/web.js';
import { fileHashes, indicatorDetections, type LinkedIndicator } from './indicators.js';
import {
  type Detection,
  type Heading,
  type Heuristic,
  type RuleFormat,
  takesServer,
} from './model/detection.js';
import type { ProductKind } from './profile/product-kinds.js';
import { type FlawFacts, type Profile, profileOf } from './profile/profile.js';
import { inferTechniques } from './profile/techniques.js';
import { kqlTable, toKql } from './render/kql.js';
import { sigmaLogSource, toSigma } from './render/sigma.js';
import { splModel, toSpl } from './render/spl.js';
import { artefactToYara, hashesToYara } from './render/yara.js';

export interface Rule {
  id: string;
  format: RuleFormat;
  title: string;
  basis: 'heuristic' | 'indicator';
  log_source: string;
  false_alarms: string[];
  text: string;
}

export const HEURISTICS = [...ENDPOINT_HEURISTICS, ...WEB_HEURISTICS];

/** What rules are for: a CVE, a group or a list. */
export interface Subject {
  /** Ids and names are made from it. */
  key: string;
  /** For titles, and at more length for descriptions. */
  label: string;
  about: string;
  /** Ends the sentence "a source links them to". */
  linkedTo: string;
  author?: string;
}

/** A subject, with the CVEs and techniques that one of its rules is for. */
export interface TaggedSubject extends Subject {
  cves: string[];
  techniques: string[];
}

/** What an attacker does after a flaw, or leaves behind. */
export type Behaviour = Heuristic | Artefact;

/** In the form of a version 5 UUID, so that a rule keeps its id wherever it is made. */
function stableUuid(name: string): string {
  const hex = createHash('sha1').update(`bartizan ${name}`).digest('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-5$3-8$4-$5');
}

function headingOf(
  subject: TaggedSubject,
  { id, title }: { id: string; title: string },
  note: string,
): Heading {
  const { key, label, about, author = 'Bartizan', cves, techniques } = subject;
  return {
    uuid: stableUuid(`${key} ${id}`),
    name: `${key}_${id}`,
    title: `${title} (${label})`,
    description: `For ${about}. ${note}`,
    author,
    cves,
    techniques,
  };
}

export function cveSubject({ id, title }: FlawFacts): Subject {
  return { key: id, label: id, about: `${id}, ${title}`, linkedTo: 'this CVE' };
}

/** The rules for one CVE, those from indicators first. */
export function rulesFor(facts: FlawFacts, indicators: LinkedIndicator[]): Rule[] {
  const subject = { ...cveSubject(facts), cves: [facts.id], techniques: techniquesOf(facts) };
  return [
    ...indicatorRules(subject, indicators),
    ...behavioursOf(facts).flatMap((behaviour) => behaviourRules(subject, behaviour)),
  ];
}

export function techniquesOf(facts: FlawFacts): string[] {
  return inferTechniques(profileOf(facts));
}

export function behavioursOf(facts: FlawFacts): Behaviour[] {
  const profile = profileOf(facts);
  const text = [facts.vendor, facts.product, facts.title, facts.description].join(' ');
  const forRuntime = ENDPOINT_HEURISTICS_BY_RUNTIME.get(profile.runtime);
  const candidates = forRuntime ? [...forRuntime, ...WEB_HEURISTICS] : HEURISTICS;
  const heuristics = candidates.filter((heuristic) => heuristic.appliesTo(profile, text));
  return [...heuristics, ...webShellsFor(profile, text)];
}

/** Where a subject's indicators take several rules, `part` tells them apart. */
export function indicatorRules(
  subject: TaggedSubject,
  indicators: LinkedIndicator[],
  part = 1,
): Rule[] {
  const note = `It finds indicators that a source links to ${subject.linkedTo}.`;
  const heading = ({ id, title }: { id: string; title: string }): Heading =>
    headingOf(
      subject,
      part > 1 ? { id: `${id}-${part}`, title: `${title}, part ${part}` } : { id, title },
      note,
    );
  return [
    ...indicatorDetections(indicators).flatMap((one) => logRules(one, 'indicator', heading(one))),
    ...hashRules(indicators, heading({ id: 'linked-files', title: 'A file has a linked hash' })),
  ];
}

export function behaviourRules(subject: TaggedSubject, behaviour: Behaviour): Rule[] {
  const note =
    'It finds behaviour that follows this kind of flaw, and cannot tell which flaw was used.';
  const heading = headingOf(subject, behaviour, note);
  if ('conditions' in behaviour) return logRules(behaviour, 'heuristic', heading);
  const rule = ruleMaker(heading, 'heuristic', behaviour.falseAlarms);
  return [rule('yara', 'files in the web root', artefactToYara(behaviour, heading))];
}

/** The formats of one detection differ only in their log source and text. */
function ruleMaker({ uuid: id, title }: Heading, basis: Rule['basis'], false_alarms: string[]) {
  return (format: RuleFormat, log_source: string, text: string): Rule => ({
    id,
    format,
    title,
    basis,
    log_source,
    false_alarms,
    text,
  });
}

function logRules(detection: Detection, basis: Rule['basis'], heading: Heading): Rule[] {
  const rule = ruleMaker(heading, basis, detection.falseAlarms);
  return [
    rule('sigma', sigmaLogSource(detection), toSigma(detection, heading)),
    rule('kql', kqlTable(detection), toKql(detection, heading)),
    rule('spl', splModel(detection), toSpl(detection)),
  ];
}

function hashRules(indicators: LinkedIndicator[], heading: Heading): Rule[] {
  const hashes = fileHashes(indicators);
  if (hashes.length === 0) return [];
  const rule = ruleMaker(heading, 'indicator', ['A legitimate tool that the attackers also used.']);
  return [rule('yara', 'files', hashesToYara(hashes, heading))];
}

/** Those in the product's language, or all of them when the record does not give it away. */
function webShellsFor(profile: Profile, text: string): Artefact[] {
  if (!takesServer(profile)) return [];
  if (profile.runtime) return WEB_SHELLS.filter(({ id }) => id === profile.runtime?.webShell);
  const likely = WEB_SHELLS.filter(({ likelyIn }) => likelyIn.test(text));
  return likely.length > 0 ? likely : WEB_SHELLS;
}

const UNLOGGED: Partial<Record<ProductKind, string>> = {
  appliance: "Appliances log in their vendors' own formats, and run no endpoint agent.",
  device: 'Such devices keep few logs, and run no endpoint agent.',
  mobile: 'Phones and tablets give no process or file log.',
  hypervisor: "Hypervisors log in their vendors' own formats, and run no endpoint agent.",
  unknown: 'The record does not say enough about the product to choose a log.',
};

/** For a format in which a CVE has no rule. A search for the CVE's id would not be a detection. */
export function whyNoRule(format: RuleFormat, { product, flaw }: Profile): string {
  if (format === 'yara') return 'No file is known, or expected, to be left by exploiting it.';
  if (flaw === 'unknown') return 'The record does not say what kind of flaw it is.';
  return (
    UNLOGGED[product] ??
    'This kind of flaw leaves no trace that standard logs tell from ordinary use.'
  );
}
