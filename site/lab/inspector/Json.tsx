import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { LongText } from './LongText.tsx';

/** Costs nothing until it is opened. */
export function Json({
  value,
  label = 'JSON',
}: {
  value: unknown;
  label?: string;
}): JSX.Element {
  const isOpen = useSignal(false);
  return (
    <details
      onToggle={({ currentTarget }) => (isOpen.value = currentTarget.open)}
    >
      <summary>{label}</summary>
      {isOpen.value && (
        <LongText text={String(JSON.stringify(value, null, 2))} />
      )}
    </details>
  );
}
