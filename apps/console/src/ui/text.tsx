import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { Button } from './button';
import { isWebUrl, number } from './format';

/** For addresses from feeds and users. Anything but http and https stays text. */
export function WebLink({
  url,
  children,
}: {
  url: string | null;
  children?: ReactNode;
}): ReactNode {
  if (!url || !isWebUrl(url)) return <span className="breakable">{children ?? url}</span>;
  return (
    // eslint-disable-next-line no-restricted-syntax -- the scheme is checked above
    <a className="breakable" href={url} target="_blank" rel="noreferrer">
      {children ?? url}
    </a>
  );
}

/** A name in a row, cut short so that it leaves room for the rest. */
export function Clipped({ text }: { text: string }): ReactNode {
  return (
    <span className="clipped" title={text}>
      {text}
    </span>
  );
}

const PREVIEW_LENGTH = 300;

export function LongText({ text }: { text: string }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (text.length <= PREVIEW_LENGTH) return text;
  return (
    <>
      {showsAll ? text : `${text.slice(0, PREVIEW_LENGTH).toWellFormed()}…`}{' '}
      <button className="badge" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
        {showsAll ? 'Show less' : `Show all ${number(text.length)} characters`}
      </button>
    </>
  );
}

export function threatPath(id: string): string {
  return `/threats/${encodeURIComponent(id)}`;
}

export function CveLinks({ ids, most = 12 }: { ids: string[]; most?: number }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? ids : ids.slice(0, most);
  return (
    <span className="tags">
      {shown.map((id) => (
        <Link key={id} className="badge" to={threatPath(id)}>
          {id}
        </Link>
      ))}
      {shown.length < ids.length && (
        <button className="badge" onClick={() => setShowsAll(true)}>
          {ids.length - shown.length} more
        </button>
      )}
    </span>
  );
}

export function Bullets({ items, ordered }: { items: string[]; ordered?: boolean }): ReactNode {
  const List = ordered ? 'ol' : 'ul';
  return (
    <List className="bullets">
      {items.map((item, index) => (
        <li key={index}>{item}</li>
      ))}
    </List>
  );
}

export function Steps(props: { title: string; note: string; steps: string[] }): ReactNode {
  return (
    <div className="stack tight">
      <div>
        <h3>{props.title}</h3>
        <small>{props.note}</small>
      </div>
      <Bullets items={props.steps} />
    </div>
  );
}

/** Labelled values. One that is absent is left out, so say "Unknown" where that matters. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  const given = Object.entries(facts).filter(([, value]) => Boolean(value) || value === 0);
  return (
    <dl className="facts">
      {given.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Browsers have no clipboard API on plain HTTP, which is how a first install is often reached. */
async function copyText(text: string): Promise<void> {
  if (window.isSecureContext) return navigator.clipboard.writeText(text);
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  if (!isCopied) throw new Error('The browser did not allow it. Select the text and copy it.');
}

export function CopyButton({ text, what }: { text: string; what: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await copyText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  };
  const label = isCopied ? 'Copied' : `Copy ${what}`;
  return <Button look="quiet" icon={isCopied ? Check : Copy} label={label} onClick={copy} />;
}

export function CodeBlock({ text, what }: { text: string; what: string }): ReactNode {
  return (
    <div className="code-block">
      <pre tabIndex={0} role="group" aria-label={what}>
        {text}
      </pre>
      <CopyButton text={text} what={what} />
    </div>
  );
}
