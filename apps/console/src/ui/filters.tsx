import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { type Choices, Options } from './fields';

/** Filters live in the address, so that a filtered view can be reloaded and shared. */
export function useParam(name: string): [string | undefined, (value?: string) => void] {
  const [params, setParams] = useSearchParams();
  const set = (value?: string): void => {
    const next = new URLSearchParams(params);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { preventScrollReset: true });
  };
  return [params.get(name) || undefined, set];
}

export function useChoice<T extends string>(name: string, options: readonly T[]): T | undefined {
  const [value] = useParam(name);
  return options.find((option) => option === value);
}

interface FilterProps {
  name: string;
  label: string;
}

/** Applies on Enter and not on each key, since every search is charged to a quota. */
export function SearchFilter({ name, label }: FilterProps): ReactNode {
  const [value, set] = useParam(name);
  return (
    <form
      role="search"
      aria-label={label}
      className="search"
      onSubmit={(event) => {
        event.preventDefault();
        set(event.currentTarget.querySelector('input')?.value.trim());
      }}
    >
      <Search />
      <input
        ref={(input) => {
          // Follows the back button, and keeps the focus, which a new key would not.
          if (input && document.activeElement !== input) input.value = value ?? '';
        }}
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        onChange={({ target }) => value && !target.value && set()}
      />
    </form>
  );
}

export function SelectFilter(props: FilterProps & { choices: Choices; none?: string }): ReactNode {
  const { name, label, choices, none = `Any ${label.toLowerCase()}` } = props;
  const [value = '', set] = useParam(name);
  return (
    <select aria-label={label} value={value} onChange={({ target }) => set(target.value)}>
      <option value="">{none}</option>
      <Options choices={choices} />
    </select>
  );
}

export function ToggleFilter({ name, label }: FilterProps): ReactNode {
  const [value, set] = useParam(name);
  return (
    <button className="button" aria-pressed={Boolean(value)} onClick={() => set(value ? '' : '1')}>
      {label}
    </button>
  );
}
