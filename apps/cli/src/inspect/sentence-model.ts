import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  type Embed,
  type McpServer,
  type PoisonSign,
  secondOpinion,
  type Tool,
} from '#agent-analysis';
import { cachePath } from '../advisories/cache.js';
import { UserError } from '../checking/exit.js';

/** With its runtime it takes hundreds of megabytes, so only those who want it install it. */
const LIBRARY = '@huggingface/transformers';

type Extractor = (texts: string[], options: object) => Promise<{ tolist(): number[][] }>;

interface Library {
  pipeline(task: string, model: string, options: object): Promise<Extractor>;
}

/** `model` is a folder, or a name on the Hugging Face hub. */
export async function loadEmbedder(model: string): Promise<Embed> {
  const library = (await import(LIBRARY).catch(() => {
    throw new Error(`Install ${LIBRARY} beside Bartizan first.`);
  })) as Library;
  const isFolder = existsSync(model);
  const extract = await library.pipeline('feature-extraction', isFolder ? resolve(model) : model, {
    dtype: 'q8',
    local_files_only: isFolder,
    cache_dir: cachePath('models'),
    // A sentence is too little work to share out.
    session_options: { intraOpNumThreads: 1 },
  });
  return async (texts) => {
    const vectors = await extract(texts, { pooling: 'mean', normalize: true });
    return vectors.tolist().map((vector) => Float32Array.from(vector));
  };
}

export type Judge = (servers: McpServer[]) => Promise<Map<Tool, PoisonSign[]>>;

export async function loadJudge(model: string): Promise<Judge> {
  const judge = await loadEmbedder(model)
    .then(secondOpinion)
    .catch(({ message }: Error) => {
      throw new UserError(`The model ${model} cannot be used. ${message}`);
    });
  return async (servers) => {
    const signs = new Map<Tool, PoisonSign[]>();
    for (const tool of servers.flatMap(({ tools }) => tools)) signs.set(tool, await judge(tool));
    return signs;
  };
}
