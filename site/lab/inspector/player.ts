import { batch, signal, type Signal } from '@preact/signals';

/** Where in a trace the reader is. A run is over at once; this replays it. */
export type Player = {
  /** An event's position. Past the end means the end. */
  cursor: Signal<number>;
  /** While it is on, the cursor walks to the end, and follows new events. */
  isPlaying: Signal<boolean>;
  /** Whether the step at the cursor is open. */
  isOpen: Signal<boolean>;
  /** Whether the reader pressed Replay. Only then does it move under reduced motion. */
  isAskedFor: Signal<boolean>;
  follow(from: number, isAskedFor?: boolean): void;
  /** Pauses at an event, and opens it. */
  select(at: number): void;
};

export function createPlayer(): Player {
  const player: Player = {
    cursor: signal(0),
    isPlaying: signal(false),
    isOpen: signal(false),
    isAskedFor: signal(false),
    follow: (from, isAskedFor) => move(from, true, isAskedFor),
    select: (at) => move(at, false),
  };
  function move(to: number, isPlaying: boolean, isAskedFor = false): void {
    batch(() => {
      player.cursor.value = to;
      player.isPlaying.value = isPlaying;
      player.isOpen.value = !isPlaying;
      player.isAskedFor.value = isAskedFor;
    });
  }
  return player;
}
