import type { Target } from '#contracts';
import type { Egress } from '#platform';
import { type ClientOptions, Conversations, TargetClient } from '#red-team';

/** The one way in which this service talks to an asset. */
export function conversationsWith(
  egress: Egress,
  target: Target,
  options: ClientOptions,
): Conversations {
  if (!target.permission.permitted) throw new Error('This target may not be contacted.');
  return new Conversations(new TargetClient(egress, target, options));
}
