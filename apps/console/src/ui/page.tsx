import { ChevronLeft } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Link, NavLink } from 'react-router';

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Bartizan`;
  }, [title]);
}

export interface Place {
  to: string;
  label: string;
}

interface PageProps {
  title: string;
  about?: ReactNode;
  /** The list that this page is an item of. */
  parent?: Place;
  actions?: ReactNode;
  tabs?: readonly Place[];
  children: ReactNode;
}

export function Page({ title, about, parent, actions, tabs, children }: PageProps): ReactNode {
  useTitle(title);
  return (
    <div className="page">
      <header className="page-head">
        <div>
          {parent && (
            <Link className="parent" to={parent.to}>
              <ChevronLeft />
              {parent.label}
            </Link>
          )}
          <h1>{title}</h1>
          {about && <div className="muted">{about}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {tabs && (
        <nav className="tabs" aria-label="Parts of this page">
          {tabs.map(({ to, label }) => (
            <NavLink key={to} to={to} end>
              {label}
            </NavLink>
          ))}
        </nav>
      )}
      {children}
    </div>
  );
}

interface CardProps {
  title?: string;
  aside?: ReactNode;
  /** For a table or list that runs to the card's edges. */
  flush?: boolean;
  children: ReactNode;
}

export function Card({ title, aside, flush, children }: CardProps): ReactNode {
  return (
    <section className="card">
      {title && (
        <header>
          <h2>{title}</h2>
          {aside && <div className="row muted">{aside}</div>}
        </header>
      )}
      <div className={flush ? 'flush' : 'padded stack'}>{children}</div>
    </section>
  );
}

/** A wide and a narrow column, which stack on a small screen. */
export function Split({ children, side }: { children: ReactNode; side: ReactNode }): ReactNode {
  return (
    <div className="split">
      <div className="stack">{children}</div>
      <div className="stack">{side}</div>
    </div>
  );
}

interface FoldProps {
  head: ReactNode;
  open?: boolean;
  /** For fields, which a form must hold whether or not they were looked at. */
  eager?: boolean;
  children: ReactNode;
}

/** A row that opens to show more. What it holds is rendered, and so loaded, when it first does. */
export function Fold({ head, open, eager, children }: FoldProps): ReactNode {
  const [wasOpened, setOpened] = useState(open || eager);
  const show = (): void => setOpened(true);
  return (
    <details className="fold" open={open} onToggle={show}>
      <summary onClick={show}>{head}</summary>
      {wasOpened && <div className="stack">{children}</div>}
    </details>
  );
}
