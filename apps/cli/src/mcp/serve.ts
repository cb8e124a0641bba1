import { resolve } from 'node:path';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { version } from '../checking/sarif.js';
import { ServerApi } from '../checking/server-api.js';
import { addCodeTools } from './code-tools.js';
import { addDependencyTools } from './dependency-tools.js';
import { Folders } from './folders.js';
import { addIntelTools } from './intel-tools.js';
import type { McpOptions } from './options.js';

export function serveMcp(given: string[], { advisories, kev, epss, url }: McpOptions): void {
  const folders = new Folders(given);
  // The working folder changes with each call.
  const absolute = (path?: string): string | undefined => path && resolve(path);
  const options = {
    advisories: absolute(advisories),
    kev: absolute(kev),
    epss: absolute(epss),
    url,
  };
  const key = process.env.BARTIZAN_API_KEY;
  serveStdio(() => {
    const server = new McpServer({ name: 'bartizan', version: version() });
    addCodeTools(server, folders, options);
    addDependencyTools(server, folders, options);
    if (key) addIntelTools(server, new ServerApi(url, '/api/v1/intel/', key));
    return server;
  });
}
