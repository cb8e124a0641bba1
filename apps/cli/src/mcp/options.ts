export interface McpOptions {
  advisories?: string;
  kev?: string;
  epss?: string;
  url: string;
}
