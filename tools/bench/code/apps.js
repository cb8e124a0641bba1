// Deliberately weak applications, and their flaws as model-labelled from each one's own
// documentation and source, before any scanner ran on them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Nobody tunes on an app that is held out, so only its totals are shown. */
export const APPS = [
  ['appsecco/dvna', '9ba473add536f66ac9007966acb2a775dd31277a', true],
  ['0c34/govwa', '4058f79f31eeb4a36d8f1e64bba1f0c899646e6f', true],
  ['anotherik/ThreatByte', '8a0e9df87a2177f549200e3b7ad66dcb8d4bf02e', true],
  ['OWASP/NodeGoat', 'c5cb68a7084e4ae7dcc60e6a98768720a81841e8', false],
  ['OWASP/railsgoat', '0222f7da3406ba3ab637bc6d24ae9366b5f0a680', false],
  ['WebGoat/WebGoat', '7517acca95d9851da706452454c223dd13545ef4', false],
  ['Contrast-Security-OSS/DjanGoat', '72beb30afe3ddd5b31ce74a5d3b9da61d2c5df1d', false],
].map(([repository, commit, isHeldOut]) => ({
  name: repository.split('/')[1],
  repository,
  commit,
  isHeldOut,
}));

/** The rows of a file in labels/, by its header. Only the last column may hold commas. */
export function readLabels(name) {
  const text = readFileSync(join(import.meta.dirname, 'labels', `${name}.csv`), 'utf8');
  const [header, ...rows] = text.trim().split(/\r?\n/);
  const columns = header.split(',');
  return rows.map((row) => {
    const cells = row.split(',');
    cells.push(cells.splice(columns.length - 1).join(','));
    return Object.fromEntries(columns.map((column, index) => [column, cells[index]]));
  });
}

/** `a.js:3-5 b.js:9`. A flaw has several places when it could be fixed at any of them. */
export function placesIn(text) {
  return text.split(' ').map((place) => {
    const [, path, from, to = from] = /^(.+):(\d+)(?:-(\d+))?$/.exec(place);
    return { path, from: Number(from), to: Number(to) };
  });
}

/** A grave flaw lets someone run code, take over an account, or read or change others' data. */
export function flawsOf({ name }) {
  return readLabels(name).map(({ cwe, grave, places, flaw }) => ({
    cwe: Number(cwe),
    isGrave: grave === 'yes',
    places: placesIn(places),
    flaw,
  }));
}
