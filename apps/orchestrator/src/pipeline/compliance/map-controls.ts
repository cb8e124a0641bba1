import type { ActiveCve } from '#contracts';
import { FRAMEWORKS, NATURES } from './frameworks.js';

export interface ControlHit {
  framework: string;
  control: string;
  topic: string;
  appliesTo: string;
  cves: string[];
}

export function mapControls(active: ActiveCve[]): ControlHit[] {
  const hits = FRAMEWORKS.flatMap(({ id: framework, controls }) =>
    controls.map(([control, topic, nature]) => {
      const { label: appliesTo, has } = NATURES[nature];
      return { framework, control, topic, appliesTo, cves: active.filter(has).map(({ id }) => id) };
    }),
  );
  return hits.filter(({ cves }) => cves.length > 0);
}
