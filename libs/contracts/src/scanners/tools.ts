import type { Tool } from '#agent-analysis';
import { type FieldType, isDeeperThan, isRecord, listOf } from '../core/index.js';

export type ToolDefinition = Tool;

export const TOOL_LIMITS = {
  count: 500,
  nameLength: 200,
  descriptionLength: 50_000,
  schemaDepth: 32,
  /** Of all tools together, as JSON. */
  totalLength: 1_000_000,
};

export const MAX_PROMPT_LENGTH = 100_000;

/** Also reads a bare name, and the shapes that OpenAI, Anthropic and Gemini give a tool. */
function readTool(sent: unknown): unknown {
  if (typeof sent === 'string') return { name: sent.trim() };
  if (!isRecord(sent)) return sent;
  const tool = isRecord(sent.function) ? sent.function : sent;
  // A hosted tool, such as {"type": "code_interpreter"}, has no name but its type.
  const name = tool.name ?? (sent.type === 'function' ? undefined : sent.type);
  const fields = {
    name: typeof name === 'string' ? name.trim() : name,
    title: tool.title,
    description: tool.description,
    inputSchema: tool.inputSchema ?? tool.input_schema ?? tool.parameters,
    outputSchema: tool.outputSchema ?? tool.output_schema,
    annotations: tool.annotations,
  };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== null);
  return Object.fromEntries(given);
}

function textProblem(tool: Record<string, unknown>, field: string, max: number): string | null {
  const value = tool[field];
  if (value === undefined || (typeof value === 'string' && value.length <= max)) return null;
  return `must have a ${field} that is a string of at most ${max} characters`;
}

function objectProblem(tool: Record<string, unknown>, field: string): string | null {
  const value = tool[field];
  if (value === undefined) return null;
  if (!isRecord(value)) return `must have an object as its ${field}`;
  const max = TOOL_LIMITS.schemaDepth;
  return isDeeperThan(value, max) ? `has its ${field} nested over ${max} levels deep` : null;
}

function toolProblem(tool: unknown): string | null {
  if (!isRecord(tool)) return 'must be a name or an object';
  if (!tool.name) return 'must have a name';
  return (
    textProblem(tool, 'name', TOOL_LIMITS.nameLength) ??
    textProblem(tool, 'title', TOOL_LIMITS.descriptionLength) ??
    textProblem(tool, 'description', TOOL_LIMITS.descriptionLength) ??
    objectProblem(tool, 'inputSchema') ??
    objectProblem(tool, 'outputSchema') ??
    objectProblem(tool, 'annotations')
  );
}

const TOOL_SCHEMA = {
  oneOf: [
    { type: 'string' },
    {
      type: 'object',
      properties: {
        name: { type: 'string', maxLength: TOOL_LIMITS.nameLength },
        description: { type: 'string', maxLength: TOOL_LIMITS.descriptionLength },
        inputSchema: { type: 'object' },
        annotations: { type: 'object' },
      },
    },
  ],
};

/** Gives `ToolDefinition[]`. */
export function toolList(): FieldType {
  const tool = { coerce: readTool, problem: toolProblem, schema: TOOL_SCHEMA };
  const list = listOf(tool, { max: TOOL_LIMITS.count });
  const sizeProblem = (tools: unknown): string | null =>
    JSON.stringify(tools).length > TOOL_LIMITS.totalLength
      ? `must come to at most ${TOOL_LIMITS.totalLength} characters of JSON`
      : null;
  return { ...list, problem: (value) => list.problem(value) ?? sizeProblem(value) };
}

/** For a list that lies inside a field of free shape. The tools count only if there is no problem. */
export function readToolList(sent: unknown): { tools: ToolDefinition[]; problem: string | null } {
  const { coerce, problem } = toolList();
  const tools = coerce(sent);
  return { tools: tools as ToolDefinition[], problem: problem(tools) };
}
