import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, NavLink } from 'react-router';
import { useAccount } from '../api/account';
import { useRefusal } from '../api/hooks';
import { type Quota, quotas } from '../api/quotas';
import { type Section, SECTIONS } from '../navigation/navigation';
import { useStore } from '../state/store';
import { Meter } from '../ui/figures';
import { number, words } from '../ui/format';
import { useNow } from '../ui/time';
import logo from './logo.svg';

export function Sidebar(): ReactNode {
  const { brand_name, tier, user } = useAccount();
  const { intel, ai } = useStore(quotas);
  return (
    <div className="sidebar">
      <Link to="/" className="brand">
        <img src={logo} alt="" width={22} height={22} />
        <span>{brand_name ?? 'Bartizan'}</span>
      </Link>
      {Object.entries(SECTIONS).map(([heading, sections]) => (
        <div key={heading} className="nav-group">
          {heading && <small>{heading}</small>}
          {sections.map((section) => (
            <SectionLink key={section.to} {...section} />
          ))}
        </div>
      ))}
      <div className="sidebar-foot">
        {intel && <QuotaLeft name="Intel" quota={intel} />}
        {ai && <QuotaLeft name="AI" quota={ai} />}
        <Link to="/settings" className="who">
          <span>{user.email}</span>
          <small>
            {words(user.role)} · {words(tier)}
          </small>
        </Link>
      </div>
    </div>
  );
}

function SectionLink({ to, label, icon: Icon, needs }: Section): ReactNode {
  const refusal = useRefusal(needs);
  return (
    <NavLink to={to} title={refusal?.message}>
      <Icon />
      {label}
      {refusal && <Lock className="locked" />}
    </NavLink>
  );
}

const WINDOWS: Record<number, string> = { 60: 'this minute', 3600: 'this hour', 86_400: 'today' };

function QuotaLeft({ name, quota }: { name: string; quota: Quota }): ReactNode {
  const { limit, remaining, windowSeconds, resetsAt } = quota;
  // Once the window is over, which quota is the tightest is not known until the next reply.
  if (useNow(5000) > resetsAt) return null;
  return (
    <div className="quota">
      <small>
        {name}: {number(remaining)} of {number(limit)} left {WINDOWS[windowSeconds]}
      </small>
      <Meter
        label={`${name} requests left`}
        value={remaining}
        max={limit}
        tone={remaining < limit / 5 ? 'high' : 'accent'}
      />
    </div>
  );
}
