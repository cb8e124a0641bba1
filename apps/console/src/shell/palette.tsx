import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { SECTIONS } from '../navigation/navigation';
import { useModal } from '../ui/dialog';
import type { Place } from '../ui/page';
import { threatPath } from '../ui/text';

const VIEWS: Place[] = Object.values(SECTIONS)
  .flat()
  .flatMap(({ to, label, tabs = [] }) => [
    { to, label },
    ...tabs.slice(1).map((tab) => ({ to: tab.to, label: `${label} › ${tab.label}` })),
  ]);

const FLAW_ID = /^((CVE|PYSEC|GO|MAL|RUSTSEC)-\d{4}-\d+|GHSA(-\w{4}){3})$/;

function placesFor(text: string): Place[] {
  if (!text) return VIEWS;
  const id = text.toUpperCase().replace(/(?<=^GHSA).*/, (rest) => rest.toLowerCase());
  return [
    ...(FLAW_ID.test(id) ? [{ to: threatPath(id), label: `Open ${id}` }] : []),
    ...VIEWS.filter(({ label }) => label.toLowerCase().includes(text.toLowerCase())),
    { to: `/threats?q=${encodeURIComponent(text)}`, label: `Search threats for “${text}”` },
  ];
}

/** It asks the API nothing while you type. */
export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const [text, setText] = useState('');
  const [chosen, setChosen] = useState(0);
  const places = placesFor(text.trim());

  function go(place: Place | undefined): void {
    onClose();
    if (place) void navigate(place.to);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setChosen((chosen + step + places.length) % places.length);
    else if (event.key === 'Enter') go(places[chosen]);
    else return;
    event.preventDefault();
  }

  return (
    <dialog
      ref={useModal()}
      className="palette"
      aria-label="Go to"
      onClose={onClose}
      onClick={({ target, currentTarget }) => target === currentTarget && onClose()}
    >
      <input
        role="combobox"
        aria-label="A view, a CVE or words to search for"
        aria-expanded
        aria-controls="places"
        aria-activedescendant={`place-${chosen}`}
        placeholder="A view, a CVE or words to search for"
        maxLength={200}
        value={text}
        onKeyDown={onKeyDown}
        onChange={({ target }) => {
          setText(target.value);
          setChosen(0);
        }}
      />
      <ul id="places" role="listbox" aria-label="Places">
        {places.map((place, index) => (
          <li
            key={place.to}
            id={`place-${index}`}
            role="option"
            aria-selected={index === chosen}
            ref={(item) => void (index === chosen && item?.scrollIntoView({ block: 'nearest' }))}
            onClick={() => go(place)}
          >
            {place.label}
          </li>
        ))}
      </ul>
    </dialog>
  );
}
