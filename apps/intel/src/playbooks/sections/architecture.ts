import { type Playbook, shorten } from '#contracts';
import type { Brief } from '../dossiers/dossier.js';
import type { PlaybookTechnique } from '../dossiers/techniques.js';

const MAX_MITIGATIONS = 5;
const ADVICE_LENGTH = 300;

/** One entry for each tactic, with ATT&CK's mitigations where it is loaded. */
export function architectureGuidance(brief: Brief): Playbook['security_architecture_guidance'] {
  const tacticsOf = ({ tactics }: PlaybookTechnique): string[] =>
    tactics.length > 0 ? tactics : ['Unknown until ATT&CK is loaded'];
  return [...new Set(brief.techniques.flatMap(tacticsOf))].map((tactic, index) => {
    const techniques = brief.techniques.filter((technique) =>
      tacticsOf(technique).includes(tactic),
    );
    const mitigations = mitigationsOf(techniques);
    const own = index === 0 ? brief.forProduct.meanwhile : brief.forFlaw.harden;
    return {
      tactic,
      techniques: techniques.map(({ id, name }) => `${id} ${name}`),
      guidance: mitigations.length > 0 ? mitigations : [own],
    };
  });
}

function mitigationsOf(techniques: PlaybookTechnique[]): string[] {
  const all = techniques.flatMap(({ attack }) => attack?.mitigations ?? []);
  const distinct = all.filter((one) => one === all.find(({ id }) => id === one.id));
  return distinct
    .slice(0, MAX_MITIGATIONS)
    .map(
      ({ id, name, advice }) =>
        `${name} (ATT&CK ${id})${advice && `: ${shorten(advice, ADVICE_LENGTH)}`}`,
    );
}
