import type { Issue } from '../model/issue.js';
import { showable } from '../text/quote.js';
import { checkAuth, checkSecrets, checkTransport } from './access.js';
import { checkApproval, checkContainer, checkFileRoots, checkShell } from './launch.js';
import { packageOf } from './packages.js';
import type { McpServer } from './server.js';
import { type AdvisedPackage, checkPackage } from './supply-chain.js';

const CHECKS = [
  checkAuth,
  checkTransport,
  checkSecrets,
  checkShell,
  checkFileRoots,
  checkContainer,
  checkApproval,
];

/** Reads the entry only. No command is started and no URL is called. */
export function checkServer(server: McpServer, advised: AdvisedPackage[] = []): Issue[] {
  const issues = [
    ...CHECKS.flatMap((check) => check(server)),
    ...checkPackage(packageOf(server), advised),
  ];
  const { name } = server;
  return name === undefined ? issues : issues.map((each) => ({ ...each, server: showable(name) }));
}
