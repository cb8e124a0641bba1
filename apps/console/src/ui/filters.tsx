import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useSearchParams } from 'react-router';
import { type Choices, Options } from './fields';

/** Filters live in the address, so that a filtered view can be reloaded and shared. */
export function useParam(
  name: string,
  replaces: string[] = [],
): [string | undefined, (value?: string) => void] {
  const [params, setParams] = useSearchParams();
  const set = (value?: string): void => {
    const next = new URLSearchParams(params);
    for (const old of [name, ...replaces]) next.delete(old);
    if (value) next.set(name, value);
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
  /** Other filters that it clears. */
  replaces?: string[];
}

/** Applies on Enter and not on each key, since every search is charged to a quota. */
export function SearchFilter({ name, label, replaces }: FilterProps): ReactNode {
  const [value, set] = useParam(name, replaces);
  const box = useRef<HTMLInputElement>(null);
  // It follows the back button and keeps the focus, which a new key would not.
  useEffect(() => {
    if (box.current) box.current.value = value ?? '';
  }, [value]);
  return (
    <form
      role="search"
      aria-label={label}
      className="search"
      onSubmit={(event) => {
        event.preventDefault();
        set(box.current?.value.trim());
      }}
    >
      <Search />
      <input
        ref={box}
        type="search"
        aria-label={label}
        placeholder={label}
        onChange={({ target }) => value && !target.value && set()}
      />
    </form>
  );
}

export function SelectFilter(props: FilterProps & { choices: Choices; none?: string }): ReactNode {
  const { name, label, choices, none = `Any ${label.toLowerCase()}` } = props;
  const [value = '', set] = useParam(name, props.replaces);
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
