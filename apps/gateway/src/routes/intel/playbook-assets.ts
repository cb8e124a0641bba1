import {
  ApiError,
  type Caller,
  callerHasTier,
  findAffectedAssets,
  type PlaybookReply,
} from '#contracts';
import type { Bus } from '#platform';

const MAX_ASSETS = 20;
const NAMED_IN_ACTION = 5;

/** Adds where the caller has the flaw now. Intel cannot, as it does not call posture. */
export async function withAssets(
  bus: Bus,
  caller: Caller,
  reply: PlaybookReply,
): Promise<PlaybookReply> {
  if (caller.kind !== 'account' || !callerHasTier(caller, 'STARTER')) return reply;
  if (caller.scopes && !caller.scopes.includes('posture:read')) return reply;
  const request = { caller, id: reply.threat_id, query: { limit: MAX_ASSETS } };
  // A playbook is served without them while posture is slow or down.
  const affected = await bus
    .send({ ...findAffectedAssets, read: false, timeoutMs: 4000 }, request)
    .catch((error: unknown) => {
      if (error instanceof ApiError) return null;
      throw error;
    });
  if (!affected) return reply;
  const your_assets = affected.assets.flatMap(({ asset_id, name, vulnerabilities }) =>
    vulnerabilities.map(({ component, fixed_version }) => ({
      asset_id,
      name,
      package: component.name,
      version: component.version,
      fixed_version,
    })),
  );
  if (your_assets.length === 0) return { ...reply, your_assets };
  const named = your_assets
    .slice(0, NAMED_IN_ACTION)
    .map(
      (one) =>
        `${one.name} (${one.package} ${one.version}${one.fixed_version ? `, fixed in ${one.fixed_version}` : ''})`,
    );
  const start_with = `${affected.total} of your assets ${affected.total === 1 ? 'has' : 'have'} it. Start with ${named.join(', ')}.`;
  return {
    ...reply,
    your_assets,
    playbook: { start_with, ...reply.playbook },
  };
}
