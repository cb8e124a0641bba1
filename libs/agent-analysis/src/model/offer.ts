import type { Tool } from './tool.js';

/** A prompt, a resource or a resource template, as MCP lists it. */
export interface Listed extends Pick<Tool, 'name' | 'title' | 'description'> {
  arguments?: unknown;
  uri?: string;
  uriTemplate?: string;
}

/** All the text that a server puts before a model without being called. */
export interface Offer {
  tools: Tool[];
  instructions?: string;
  prompts?: Listed[];
  /** With the templates, which have a `uriTemplate`. */
  resources?: Listed[];
}
