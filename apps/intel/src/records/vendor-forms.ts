import { vendorKey, wordsOf } from './words.js';

const LEGAL_FORMS =
  'inc incorporated corp corporation co company ltd limited llc llp lp plc gmbh mbh kg ag se sa sas ' +
  'sarl srl spa sl bv nv oy oyj ab as asa aps kk pty pte pvt sro ou ev and';
const KINDS_OF_BODY =
  'project foundation software systems technologies technology networks group team labs holdings ' +
  'international community developers consortium solutions org com io ' +
  'electronics communications semiconductor america usa worldwide global';
const ENDINGS = new Set(`${LEGAL_FORMS} ${KINDS_OF_BODY}`.split(' '));

/** The name with ever fewer of its endings: "Cisco Systems, Inc.", "Cisco Systems" and "Cisco". */
export function shortenings(vendor: string): string[] {
  // "S.A." and "s.r.o." are one word each.
  const words = wordsOf(vendor.replace(/(?<=\b\p{L})[./](?=\p{L}\b)/gu, ''));
  if (words[0] === 'the' && words.length > 1) words.shift();
  const names = [words.join(' ')];
  while (words.length > 1 && ENDINGS.has(words.at(-1) ?? '')) {
    words.pop();
    names.push(words.join(' '));
  }
  return names;
}

/** Two names that share one of these are the same vendor. */
export function vendorForms(vendor: string): string[] {
  return [...new Set([vendor, ...shortenings(vendor)].map(vendorKey))];
}
