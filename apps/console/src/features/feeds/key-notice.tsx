import type { ReactNode } from 'react';
import { Notice } from '../../ui/states';
import { useSources } from './sources';

const ABUSE_CH = ['threatfox', 'urlhaus', 'malwarebazaar'];

/** With no key there are no indicators, and a lookup that finds nothing would look like good news. */
export function AbuseChKeyNotice(): ReactNode {
  const feeds = useSources().sources.data?.data.items.filter(({ id }) => ABUSE_CH.includes(id));
  if (!feeds?.every(({ status }) => status === 'needs_key')) return null;
  return (
    <Notice tone="medium">
      No feed of indicators is syncing. ThreatFox, URLhaus and MalwareBazaar need a free abuse.ch
      key, which the operator sets as <code>BARTIZAN_ABUSECH_KEY</code>. Feodo Tracker needs none,
      but its list is empty.
    </Notice>
  );
}
