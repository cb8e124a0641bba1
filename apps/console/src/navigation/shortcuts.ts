import { useEffect } from 'react';

export const SHORTCUTS = {
  'Ctrl K or ⌘ K': 'Go to a view or a CVE, or search',
  '/': 'Search in this view',
  'J and K': 'Next and previous row',
  'Ctrl Enter': 'Send the form',
  Esc: 'Close a dialog',
};

function moveThroughRows(step: number): void {
  const rows = [...document.querySelectorAll<HTMLElement>('main :is(.row-link, .fold > summary)')];
  const at = rows.findIndex((row) => row === document.activeElement);
  rows[Math.max(0, at + step)]?.focus();
}

export function useShortcuts(openPalette: () => void): void {
  useEffect(() => {
    const search = (): void => {
      const box = document.querySelector<HTMLElement>('main [type=search]');
      if (box) box.focus();
      else openPalette();
    };
    const plainKeys: Record<string, () => void> = {
      '/': search,
      j: () => moveThroughRows(1),
      k: () => moveThroughRows(-1),
    };

    const actionFor = (event: KeyboardEvent): (() => void) | undefined => {
      if (event.altKey || document.querySelector('dialog[open]')) return undefined;
      if (event.ctrlKey || event.metaKey) return event.key === 'k' ? openPalette : undefined;
      const isTyping = (event.target as Element).matches('input, textarea, select');
      return isTyping ? undefined : plainKeys[event.key];
    };
    const onKey = (event: KeyboardEvent): void => {
      const action = actionFor(event);
      if (action) event.preventDefault();
      action?.();
    };
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, [openPalette]);
}
