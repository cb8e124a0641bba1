import { type ComponentProps, type ReactNode, useMemo, useRef } from 'react';
import { Field, type FieldProps } from './fields';

type Props = FieldProps & ComponentProps<'textarea'> & { value: string };

/** A box for a whole file, with its line numbers. Lines do not wrap, so each has one number. */
export function CodeArea({ name, label, hint, ...area }: Props): ReactNode {
  const lines = area.value.split('\n').length;
  const numbers = useMemo(
    () => Array.from({ length: lines }, (_, at) => at + 1).join('\n'),
    [lines],
  );
  const gutter = useRef<HTMLDivElement>(null);
  return (
    <Field {...{ name, label, hint }}>
      {(wiring) => (
        <div className="code-area">
          <div ref={gutter} className="line-numbers" aria-hidden>
            {numbers}
          </div>
          <textarea
            rows={14}
            wrap="off"
            spellCheck={false}
            autoCapitalize="off"
            onScroll={({ currentTarget }) => gutter.current?.scrollTo(0, currentTarget.scrollTop)}
            {...wiring}
            {...area}
          />
        </div>
      )}
    </Field>
  );
}
