import { Controller } from '@nestjs/common';
import {
  type FrameworkDetail,
  type FrameworkList,
  getFramework,
  listFrameworks,
  NOT_LEGAL_ADVICE,
  notFound,
} from '#contracts';
import { type Framework, FRAMEWORKS } from '#governance';
import { Handles } from '#platform';

function summaryOf({
  id,
  name,
  version,
  controls,
}: Framework): FrameworkList['frameworks'][number] {
  return { id, name, version, controls: controls.length };
}

@Controller()
export class FrameworksController {
  @Handles(listFrameworks)
  list(): FrameworkList {
    return { frameworks: Object.values(FRAMEWORKS).map(summaryOf), disclaimer: NOT_LEGAL_ADVICE };
  }

  @Handles(getFramework)
  get({ id }: { id: string }): FrameworkDetail {
    const framework = Object.values(FRAMEWORKS).find((each) => each.id === id.toLowerCase());
    if (!framework) throw notFound('framework');
    const catalogue = framework.controls.map(({ duty, topics, ...control }) => ({
      ...control,
      evidence_topics: topics,
      ...(duty && { roles: duty.roles, systems: duty.systems, applies_from: duty.from }),
    }));
    return { ...summaryOf(framework), catalogue, disclaimer: NOT_LEGAL_ADVICE };
  }
}
