import type { Level } from '#scoring';
import { type Issue, issue } from '../model/issue.js';
import { quote, showable } from '../text/quote.js';

/** Variables that have a runtime load code, or stop checking certificates, before the server starts. */
const HAZARDS: [name: RegExp, value: RegExp, Level, effect: string][] = [
  [
    /^NODE_OPTIONS$/i,
    /(?:^|[\s"'])(?:-r|--(?:require|import|loader|experimental[-_]loader))(?:[\s=]|$)/,
    'HIGH',
    'loads other code into the server',
  ],
  [
    /^(?:LD_PRELOAD|LD_AUDIT|DYLD_INSERT_LIBRARIES|BASH_ENV|DOTNET_STARTUP_HOOKS)$/i,
    /\S/,
    'HIGH',
    'loads other code into the server',
  ],
  [
    /^(?:JAVA_TOOL|_JAVA|JDK_JAVA)_OPTIONS$/i,
    /-(?:javaagent|agentpath)/,
    'HIGH',
    'loads other code into the server',
  ],
  [/^(?:RUBYOPT|PERL5OPT)$/i, /(?:^|\s)-[rM]/, 'HIGH', 'loads other code into the server'],
  [/^NODE_OPTIONS$/i, /--inspect/, 'MEDIUM', 'opens a debugger, through which code can be run'],
  [/^NODE_TLS_REJECT_UNAUTHORIZED$/i, /^0$/, 'MEDIUM', 'switches off the check of certificates'],
];

export function checkEnvironment(env: [name: string, value: string][]): Issue[] {
  return env.flatMap(([name, value]) => {
    const hazard = HAZARDS.find(([names, values]) => names.test(name) && values.test(value));
    if (!hazard) return [];
    const [, , severity, effect] = hazard;
    return issue('UNSAFE_ENVIRONMENT', {
      severity,
      title: `${showable(name)} ${effect}`,
      evidence: `It is set to ${quote(value)}.`,
      remediation: 'Remove the variable. If you did not set it, read the code that it names.',
    });
  });
}
