import type { Issue } from '../model/issue.js';
import { showable } from '../text/quote.js';
import { checkAuth, checkSecrets, checkTransport } from './access.js';
import { wordsOf } from './command-line.js';
import { checkEnvironment } from './environment.js';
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

/** As in `env NAME=value node` and `docker run -e NAME=value`. */
function assignmentsIn(server: McpServer): McpServer['env'] {
  return wordsOf(server).flatMap((word): McpServer['env'] => {
    const [, name, value = ''] = /^(?:--env=)?(\w+)=(.*)$/s.exec(word) ?? [];
    return name ? [[name, value]] : [];
  });
}

/** Reads the entry only. No command is started and no URL is called. */
export function checkServer(server: McpServer, advised: AdvisedPackage[] = []): Issue[] {
  const issues = [
    ...CHECKS.flatMap((check) => check(server)),
    ...checkEnvironment([...server.env, ...assignmentsIn(server)]),
    ...checkPackage(packageOf(server), advised),
  ];
  const { name } = server;
  return name === undefined ? issues : issues.map((each) => ({ ...each, server: showable(name) }));
}
