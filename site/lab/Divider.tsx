import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';

type Props = { name: 'lesson' | 'code'; label: string };

const KEYS: Record<string, number> = {
  ArrowLeft: -2,
  ArrowUp: -2,
  ArrowRight: 2,
  ArrowDown: 2,
};

/** Sets `--lesson-share` or `--code-share`, in percent. A double click unsets it. */
export function Divider({ name, label }: Props): JSX.Element {
  const isAcross = name === 'lesson';
  const variable = `--${name}-share`;
  const share = useSignal(45);
  const [least, most] = [isAcross ? 25 : 10, 70];

  function set(percent: number): void {
    share.value =
      Math.round(Math.min(Math.max(percent, least), most) * 10) / 10;
    document.documentElement.style.setProperty(variable, String(share.value));
  }

  /** The share that a divider at this point would give. */
  function shareAt(divider: HTMLElement, x: number, y: number): number {
    const whole = divider
      .closest(isAcross ? '.main-pane' : '.lab')
      ?.getBoundingClientRect();
    const code = divider.previousElementSibling?.getBoundingClientRect();
    if (!whole) return share.value;
    return (
      100 *
      (isAcross
        ? (x - whole.left) / whole.width
        : (y - (code?.top ?? 0)) / whole.height)
    );
  }

  function shareNow(divider: HTMLElement): number {
    const { x, y, width } = divider.getBoundingClientRect();
    return shareAt(divider, x + width / 2, y);
  }

  return (
    <div
      class="divider"
      data-testid={`divider-${name}`}
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={isAcross ? 'vertical' : 'horizontal'}
      aria-valuemin={least}
      aria-valuemax={most}
      aria-valuenow={Math.round(share.value)}
      // Until it is moved, the styles decide where it is.
      onFocus={({ currentTarget }) => (share.value = shareNow(currentTarget))}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
        if (currentTarget.hasPointerCapture(pointerId))
          set(shareAt(currentTarget, clientX, clientY));
      }}
      onKeyDown={(event) => {
        const step = KEYS[event.key];
        if (!step) return;
        event.preventDefault();
        set(shareNow(event.currentTarget) + step);
      }}
      onDblClick={() => document.documentElement.style.removeProperty(variable)}
    />
  );
}
