import type { ComponentType } from 'react';
import type { RouteObject } from 'react-router';
import Overview from './features/overview/overview';
import { AdminShell } from './shell/admin-shell';
import { BrokenView, NoSuchView } from './shell/error-pages';
import { Join } from './shell/join';
import { Register } from './shell/sign-in';
import { SignOn } from './shell/sign-on';
import { SignedIn } from './shell/signed-in';
import { Loading } from './ui/states';

type Load = () => Promise<{ default: ComponentType }>;

/** Each view's script is fetched when it is first opened. */
const VIEWS: Record<string, Load> = {
  exposure: () => import('./features/exposure/exposure'),
  'exposure/flaws': () => import('./features/exposure/exposure'),
  threats: () => import('./features/threats/threats'),
  'threats/triage': () => import('./features/threats/triaged-threats'),
  'threats/watchlists': () => import('./features/threats/watchlists'),
  'threats/playbooks': () => import('./features/playbooks/saved-playbooks'),
  'threats/rules': () => import('./features/playbooks/bundles'),
  'threats/:id/:tab?': () => import('./features/threats/threat'),
  'ai-threats': () => import('./features/threats/ai-threats'),
  feeds: () => import('./features/feeds/feeds'),
  indicators: () => import('./features/indicators/lookup'),
  'indicators/feed': () => import('./features/indicators/feed'),
  'indicators/private': () => import('./features/indicators/own'),
  'indicators/tags': () => import('./features/indicators/tags'),
  ransomware: () => import('./features/ransomware/groups'),
  'ransomware/:name': () => import('./features/ransomware/group'),
  scanners: () => import('./features/scanners/code'),
  'scanners/agent': () => import('./features/scanners/agent'),
  'scanners/mcp': () => import('./features/scanners/mcp'),
  'scanners/rules': () => import('./features/scanners/code-rules'),
  assets: () => import('./features/assets/assets'),
  'assets/findings': () => import('./features/assets/all-findings'),
  'assets/:id/:tab?': () => import('./features/assets/asset'),
  'red-team': () => import('./features/red-team/engagements'),
  'red-team/:id/:tab?': () => import('./features/red-team/engagement'),
  governance: () => import('./features/governance/assessments'),
  'governance/:id': () => import('./features/governance/assessment'),
  reports: () => import('./features/reports/executive'),
  'reports/posture': () => import('./features/reports/posture'),
  'reports/compliance': () => import('./features/reports/compliance'),
  'reports/hunts': () => import('./features/reports/hunts'),
  'reports/pipeline': () => import('./features/reports/pipeline'),
  keys: () => import('./features/keys/keys'),
  webhooks: () => import('./features/webhooks/webhooks'),
  'webhooks/:id/:tab?': () => import('./features/webhooks/webhook'),
  support: () => import('./features/support/requests'),
  'support/:id': () => import('./features/support/thread'),
  settings: () => import('./features/settings/you'),
  'settings/plan': () => import('./features/settings/plan'),
  'settings/account': () => import('./features/settings/account'),
  'settings/members': () => import('./features/settings/members'),
  'settings/tenants': () => import('./features/settings/tenants'),
  'settings/branding': () => import('./features/settings/branding'),
  'settings/audit': () => import('./features/settings/audit'),
};

const ADMIN_VIEWS: [path: string, Load][] = [
  ['', () => import('./features/admin/accounts')],
  ['feeds', () => import('./features/admin/feeds')],
  ['jobs', () => import('./features/admin/jobs')],
  ['pipeline', () => import('./features/admin/pipeline')],
  ['support', () => import('./features/admin/support')],
  ['audit', () => import('./features/admin/audit')],
];

function viewOf([path, load]: [string, Load]): RouteObject {
  return {
    path,
    lazy: async () => ({ Component: (await load()).default }),
    ErrorBoundary: BrokenView,
  };
}

export const routes: RouteObject[] = [
  { path: 'register', Component: Register },
  { path: 'join', Component: Join },
  { path: 'sso', Component: SignOn },
  {
    path: 'admin',
    Component: AdminShell,
    HydrateFallback: Loading,
    children: ADMIN_VIEWS.map(viewOf),
  },
  {
    Component: SignedIn,
    HydrateFallback: Loading,
    ErrorBoundary: BrokenView,
    children: [
      { index: true, Component: Overview, ErrorBoundary: BrokenView },
      ...Object.entries(VIEWS).map(viewOf),
      { path: '*', Component: NoSuchView },
    ],
  },
];
