import type { ComponentType } from 'react';
import type { RouteObject } from 'react-router';
import Overview from './overview/overview';
import { Join, Register } from './session/entrance';
import { SignedIn } from './session/signed-in';
import { BrokenView, NoSuchView } from './shell/dead-ends';
import { Loading } from './ui/states';

type Load = () => Promise<{ default: ComponentType }>;

/** Each view's script is fetched when it is first opened. */
const VIEWS: Record<string, Load> = {
  threats: () => import('./threats/threats'),
  'threats/triage': () => import('./triage/triaged-threats'),
  'threats/watchlists': () => import('./threats/watchlists'),
  'threats/playbooks': () => import('./playbooks/saved-playbooks'),
  'threats/rules': () => import('./playbooks/bundles'),
  'threats/:id/:tab?': () => import('./threats/threat'),
  'ai-threats': () => import('./threats/ai-threats'),
  feeds: () => import('./feeds/feeds'),
  indicators: () => import('./indicators/lookup'),
  'indicators/feed': () => import('./indicators/feed'),
  'indicators/private': () => import('./indicators/own'),
  'indicators/tags': () => import('./indicators/tags'),
  ransomware: () => import('./ransomware/groups'),
  'ransomware/:name': () => import('./ransomware/group'),
  scanners: () => import('./scanners/code'),
  'scanners/agent': () => import('./scanners/agent'),
  'scanners/mcp': () => import('./scanners/mcp'),
  'scanners/rules': () => import('./scanners/code-rules'),
  assets: () => import('./assets/assets'),
  'assets/findings': () => import('./assets/all-findings'),
  'assets/:id/:tab?': () => import('./assets/asset'),
  'red-team': () => import('./red-team/engagements'),
  'red-team/:id/:tab?': () => import('./red-team/engagement'),
  governance: () => import('./governance/assessments'),
  'governance/:id': () => import('./governance/assessment'),
  reports: () => import('./reports/executive'),
  'reports/posture': () => import('./reports/posture'),
  'reports/compliance': () => import('./reports/compliance'),
  'reports/hunts': () => import('./reports/hunts'),
  'reports/pipeline': () => import('./reports/pipeline'),
  keys: () => import('./keys/keys'),
  webhooks: () => import('./webhooks/webhooks'),
  'webhooks/:id/:tab?': () => import('./webhooks/webhook'),
  support: () => import('./support/requests'),
  'support/:id': () => import('./support/thread'),
  settings: () => import('./settings/you'),
  'settings/plan': () => import('./settings/plan'),
  'settings/members': () => import('./settings/members'),
  'settings/tenants': () => import('./settings/tenants'),
  'settings/branding': () => import('./settings/branding'),
  'settings/audit': () => import('./settings/audit'),
};

const views: RouteObject[] = Object.entries(VIEWS).map(([path, load]) => ({
  path,
  lazy: async () => ({ Component: (await load()).default }),
  ErrorBoundary: BrokenView,
}));

export const routes: RouteObject[] = [
  { path: 'register', Component: Register },
  { path: 'join', Component: Join },
  {
    Component: SignedIn,
    HydrateFallback: Loading,
    ErrorBoundary: BrokenView,
    children: [
      { index: true, Component: Overview, ErrorBoundary: BrokenView },
      ...views,
      { path: '*', Component: NoSuchView },
    ],
  },
];
