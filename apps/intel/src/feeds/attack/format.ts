import { JsonArray } from '../../files/json.js';
import type { FeedFormat } from '../common/feed-format.js';
import { StixBundle } from '../stix/bundle.js';
import { isStixBundle } from '../stix/format.js';
import { fieldsOf } from '../../records/field-readers.js';
import { AttackRelease } from './release.js';

/** In STIX 2.0 or 2.1. */
export const attackBundle: FeedFormat = {
  name: 'MITRE ATT&CK',

  recognises: (head) =>
    isStixBundle(head) &&
    /"x_mitre_(domains|attack_spec_version)"/.test(head) &&
    !/"type"\s*:\s*"indicator"/.test(head),

  async *read(file, skip, origin) {
    const release = new AttackRelease();
    const bundle = new StixBundle(skip);
    let hasIndicators = false;
    for await (const element of new JsonArray(file, 'objects')) {
      const object = fieldsOf(element);
      release.add(object);
      bundle.add(object);
      hasIndicators ||= object.type === 'indicator';
    }
    // A team's export can start with copies of ATT&CK's objects.
    if (!hasIndicators) release.countUnread(skip, origin);
    yield* hasIndicators ? bundle.batches(origin.source) : release.batches();
  },
};
