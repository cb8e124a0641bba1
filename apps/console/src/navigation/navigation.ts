import {
  Bot,
  Boxes,
  ClipboardCheck,
  Crosshair,
  FileText,
  Fingerprint,
  KeyRound,
  LayoutDashboard,
  LifeBuoy,
  type LucideIcon,
  PackageSearch,
  Rss,
  ScanLine,
  Settings,
  ShieldAlert,
  Skull,
  Webhook,
} from 'lucide-react';
import type { Route } from '../api/types';
import type { Place } from '../ui/page';

export const EXPOSURE_TABS = [
  { to: '/exposure', label: 'Upgrades' },
  { to: '/exposure/flaws', label: 'Flaws' },
];

export const THREAT_TABS = [
  { to: '/threats', label: 'Threats' },
  { to: '/threats/triage', label: 'Triage' },
  { to: '/threats/watchlists', label: 'Watchlists' },
  { to: '/threats/playbooks', label: 'Saved playbooks' },
  { to: '/threats/rules', label: 'Rule bundles' },
];

export const INDICATOR_TABS = [
  { to: '/indicators', label: 'Look up' },
  { to: '/indicators/feed', label: 'Feed and export' },
  { to: '/indicators/private', label: 'Private' },
  { to: '/indicators/tags', label: 'Tags' },
];

export const SCANNER_TABS = [
  { to: '/scanners', label: 'Code' },
  { to: '/scanners/agent', label: 'Agent' },
  { to: '/scanners/mcp', label: 'MCP' },
  { to: '/scanners/rules', label: 'Code rules' },
];

export const ASSET_TABS = [
  { to: '/assets', label: 'Assets' },
  { to: '/assets/findings', label: 'Findings' },
];

export const REPORT_TABS = [
  { to: '/reports', label: 'Executive' },
  { to: '/reports/posture', label: 'AI posture' },
  { to: '/reports/compliance', label: 'Compliance' },
  { to: '/reports/hunts', label: 'Hunt pack' },
  { to: '/reports/pipeline', label: 'Pipeline' },
];

export const SETTINGS_TABS = [
  { to: '/settings', label: 'You' },
  { to: '/settings/plan', label: 'Plan' },
  { to: '/settings/members', label: 'Members' },
  { to: '/settings/account', label: 'Account' },
  { to: '/settings/tenants', label: 'Tenants' },
  { to: '/settings/branding', label: 'Branding' },
  { to: '/settings/audit', label: 'Audit log' },
];

export const ADMIN_TABS = [
  { to: '/admin', label: 'Accounts' },
  { to: '/admin/feeds', label: 'Feeds' },
  { to: '/admin/jobs', label: 'Jobs' },
  { to: '/admin/pipeline', label: 'Pipeline' },
  { to: '/admin/support', label: 'Support' },
  { to: '/admin/audit', label: 'Audit log' },
];

export interface Section extends Place {
  icon: LucideIcon;
  /** Its main route, by which it is shown as locked. */
  needs?: Route;
  tabs?: Place[];
}

export const SECTIONS: Record<string, Section[]> = {
  '': [
    { to: '/', label: 'Overview', icon: LayoutDashboard },
    {
      to: '/exposure',
      label: 'Exposure',
      icon: PackageSearch,
      needs: 'GET /api/v1/intel/exposure',
      tabs: EXPOSURE_TABS,
    },
    { to: '/reports', label: 'Reports', icon: FileText, tabs: REPORT_TABS },
  ],
  Intelligence: [
    { to: '/threats', label: 'Threats', icon: ShieldAlert, tabs: THREAT_TABS },
    { to: '/ai-threats', label: 'AI threats', icon: Bot },
    {
      to: '/indicators',
      label: 'Indicators',
      icon: Fingerprint,
      needs: 'GET /api/v1/intel/iocs',
      tabs: INDICATOR_TABS,
    },
    { to: '/ransomware', label: 'Ransomware', icon: Skull, needs: 'GET /api/v1/intel/ransomware' },
    { to: '/feeds', label: 'Feeds', icon: Rss },
  ],
  'AI security': [
    { to: '/scanners', label: 'Scanners', icon: ScanLine, tabs: SCANNER_TABS },
    {
      to: '/assets',
      label: 'Assets',
      icon: Boxes,
      needs: 'GET /api/ai-security/assets',
      tabs: ASSET_TABS,
    },
    { to: '/red-team', label: 'Red team', icon: Crosshair, needs: 'GET /api/ai-security/redteam' },
    {
      to: '/governance',
      label: 'Governance',
      icon: ClipboardCheck,
      needs: 'GET /api/ai-security/governance/assessments',
    },
  ],
  Account: [
    { to: '/keys', label: 'API keys', icon: KeyRound },
    { to: '/webhooks', label: 'Webhooks', icon: Webhook, needs: 'GET /api/v1/intel/webhooks' },
    { to: '/support', label: 'Support', icon: LifeBuoy, needs: 'GET /api/support/requests' },
    { to: '/settings', label: 'Settings', icon: Settings, tabs: SETTINGS_TABS },
  ],
};
