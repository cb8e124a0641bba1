import { savedStore } from '../state/store';

/** Null follows the system. */
const theme = savedStore<'light' | 'dark'>('localStorage', 'bartizan.theme');

export function followTheme(): void {
  const apply = (): void => {
    document.documentElement.style.colorScheme = theme.get() ?? '';
  };
  theme.subscribe(apply);
  apply();
}

export function switchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (theme.get() ?? system) === 'dark' ? 'light' : 'dark';
  theme.set(next === system ? null : next);
}
