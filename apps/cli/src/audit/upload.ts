import type { AssetList, SavedAsset } from '#contracts';
import { asComponent, mergePackages } from '#inventory';
import { UserError } from '../checking/exit.js';
import { ServerApi } from '../checking/server-api.js';
import { count, plain } from '../checking/terminal.js';
import type { Project } from './project.js';

/** Replaces the components of an asset. What was not checked is sent too, so that it counts as unknown. */
export async function upload(project: Project, asset: string, url: string): Promise<void> {
  const key = process.env.BARTIZAN_API_KEY;
  if (!key) throw new UserError('Set BARTIZAN_API_KEY to a key that may write assets.');
  if (project.problems.length > 0 || project.files.length === 0) {
    throw new UserError('Nothing was uploaded, as not every file could be read.');
  }
  if (project.packages.length === 0)
    throw new UserError('Nothing was uploaded, as the files list no package.');
  const api = new ServerApi(url, '/api/ai-security/assets', key);
  const id = /^ast_\w+$/.test(asset) ? asset : await idOf(api, asset);
  const packages = mergePackages(project.packages);
  const components = [...packages, ...project.unlocked.map(asComponent)];
  const saved = await api.send<SavedAsset>('PATCH', `/${id}`, { components });
  console.error(
    plain(
      `Uploaded ${count(packages.length, 'package')} to ${saved.name}, which scores ${saved.security_score}${saved.provisional ? ' (provisional)' : ''}.`,
    ),
  );
}

async function idOf(api: ServerApi, name: string): Promise<string> {
  const { assets } = await api.get<AssetList>(`?limit=100&q=${encodeURIComponent(name)}`, 0);
  const [only, ...others] = assets.filter((asset) => asset.name === name);
  if (only && others.length === 0) return only.asset_id;
  throw new UserError(
    only
      ? `Several assets are named ${name}. Give the id of one.`
      : `No asset is named ${name}. Register it first.`,
  );
}
