// Tells flaws in AI software from those that merely share a word with it: LLM is also a licence
// manager, MCP a master control program, Ray a ray tracer, and AI a file type of Illustrator.
import type { Product } from '#contracts';
import { wordsOf } from './words.js';

const names = (list: string): string[] => list.trim().split(/\s*,\s*/);

/** Names that nothing else bears. They count anywhere in a product's name. */
const DISTINCT = names(`
  tensorflow, tflite, pytorch, torchserve, keras, paddlepaddle, mindspore, mxnet, onnx, onnxruntime,
  openvino, tensorrt, scikit learn, sklearn, skops, xgboost, lightgbm, deepspeed, megatron,
  huggingface, hugging face, safetensors, picklescan, fickling, sentencepiece, llama cpp, ggml,
  whisper cpp, llamafile, ollama, vllm, sglang, lmdeploy, localai, litellm, fastchat, gpt4all,
  triton inference server, bentoml, mlflow, kubeflow, kserve, zenml, clearml, mindsdb, sagemaker,
  azure machine learning, vertex ai, watsonx, gradio, chainlit, comfyui, invokeai, stable diffusion,
  langchain, langchain4j, langchainjs, langgraph, langflow, langfuse, langsmith, langroid, llamaindex,
  llama index, llama factory, llamafactory, llama stack, flowise, dify, ragflow, fastgpt, maxkb,
  anythingllm, anything llm, open webui, librechat, lobe chat, lobechat, nextchat, privategpt,
  text generation webui, lollms, gpt academic, chuanhuchatgpt, db gpt, dbgpt, autogpt, auto gpt,
  agentgpt, metagpt, superagi, crewai, agentscope, smolagents, praisonai, openhands, openclaw,
  semantic kernel, pydantic ai, spring ai, pandasai, embedchain, chromadb, qdrant, milvus, weaviate,
  modelcontextprotocol, fastmcp, claude code, github copilot, 365 copilot, copilot studio, openai,
  chatgpt, llamahub`);

/** Ordinary words and shared names. They count as a whole name, with a sign of AI beside them. */
const AMBIGUOUS = new Set(
  names(`
  ray, torch, transformers, diffusers, lightning, h2o, h2o 3, aim, lunary, vanna, haystack, autogen,
  cursor, windsurf, cline, codex, nemo, triton, chroma, horovod, paddle, guardrails ai,
  composio, devika, jan, agno, letta, khoj, monai, nltk, spacy, label studio`),
);

const AI_VENDOR =
  /^(anyscale|ray ?project|hugging ?face|h2o ?ai|aim ?(stack|hubio)|anysphere|deepset|openai|nvidia)\b|\bai$/;
const AI_PROSE =
  /\b(AI|ML|LLMs?|machine.learning|deep.learning|neural|inference|language models?)\b/;

/** Phrases that only a flaw in an AI system has, whatever the product. */
const AI_FLAW =
  /\bprompt.injections?\b|\bmodel context protocol\b|\blarge language models?\b|\bretrieval.augmented generation\b/i;

const plain = (text: string): string => wordsOf(text).join(' ');
const DISTINCT_NAME = new RegExp(`(^| )(${DISTINCT.join('|')})( |$)`);

export interface Subject {
  products: Product[];
  description: string | null;
}

export function isAiSoftware({ products, description }: Subject): boolean {
  const prose = description ?? '';
  // A flaw in a common library lists hundreds of products that carry it, some of them for AI.
  const main = products.slice(0, 3);
  if (main.some((product) => isAiProduct(product, prose)) || AI_FLAW.test(prose)) return true;
  // A new record may have no products yet. Its first words then name what it is about.
  return products.length === 0 && DISTINCT_NAME.test(plain(prose.slice(0, 120)));
}

function isAiProduct({ vendor, product }: Product, prose: string): boolean {
  const name = plain(product);
  if (DISTINCT_NAME.test(name)) return true;
  // Packages are named as in mcp-memory. Products with the older meanings are not.
  if (/(^|[/-])mcp-[a-z]|[a-z]-mcp$/.test(product)) return true;
  if (/(^| )mcp( |$)/.test(name) && /\bMCP (server|client|tool)s?\b/i.test(prose)) return true;
  // Bug bounties name a product as owner/repository.
  if (!AMBIGUOUS.has(plain(product.split('/').at(-1) ?? ''))) return false;
  return AI_VENDOR.test(plain(vendor ?? '')) || AI_PROSE.test(prose);
}

/** On PyPI each name has one owner, so the ambiguous ones need no further sign. */
export function isAiPackage(ecosystem: string, name: string): boolean {
  return DISTINCT_NAME.test(plain(name)) || (ecosystem === 'PyPI' && PYPI_NAMES.has(plain(name)));
}

const PYPI_NAMES = new Set(
  names(`
  ray, torch, transformers, diffusers, lightning, h2o, aim, vanna, haystack ai, farm haystack, mcp,
  pyautogen, horovod, guardrails ai, composio core, agno, letta, monai, nltk, spacy, label studio`),
);
