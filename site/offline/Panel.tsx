import type { JSX } from 'preact';
import type { Copy } from './copy.ts';
import type { State } from './state.ts';
import type { Words } from './words.ts';

type Props = { copy: Copy; state: State; words: Words; close(): void };

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

export function detailOf(state: State, words: Words): string {
  if (state.kind === 'impossible') return words.obstacle[state.obstacle];
  if ('failure' in state)
    return words.cause[state.failure.cause](state.failure.path);
  return words.detail[state.kind];
}

/** What the dialog holds: the state, what it means, and what to do next. */
export function Panel({ copy, state, words, close }: Props): JSX.Element {
  const { kind } = state;
  const [summary, progress] = [copy.summary.value, copy.progress.value];
  const hasFailed = 'failure' in state;
  const canRemove = copy.hasFiles.value && kind !== 'impossible';
  const notes = [
    summary &&
      (kind === 'not-saved' || kind === 'failed') &&
      words.size(megabytes(summary.bytes), megabytes(summary.gzipBytes)),
    summary && kind === 'saved' && words.stored(megabytes(summary.bytes)),
    kind === 'saved' && !copy.isPersistent.value && words.mayBeEvicted,
    kind === 'update-failed' && words.oldCopyWorks,
    canRemove && kind !== 'saving' && words.keepsWork,
  ].filter(Boolean);

  return (
    <>
      <div role="status" id="offline-state">
        <h2 class={hasFailed ? 'failed' : undefined}>{words.headline[kind]}</h2>
        <p>{detailOf(state, words)}</p>
      </div>
      {(kind === 'saving' || kind === 'updating') && (
        <p class="progress">
          {/* Keyed, since an element that had a value cannot go back to none. */}
          <progress
            key={!progress}
            aria-label={words.headline[kind]}
            {...(progress && { max: progress.total, value: progress.done })}
          />
          {progress &&
            words.progress(megabytes(progress.done), megabytes(progress.total))}
        </p>
      )}
      {notes.length > 0 && (
        <ul>
          {notes.map((note) => (
            <li>{note}</li>
          ))}
        </ul>
      )}
      {/* Keyed, so that a second press never lands on another action. */}
      <div class="actions">
        {(kind === 'not-saved' || hasFailed) && (
          <button key="save" class="primary" onClick={copy.save}>
            {hasFailed ? words.retry : words.save}
          </button>
        )}
        {kind === 'update-ready' && (
          <button
            key="update"
            class="primary"
            onClick={() => {
              close();
              void copy.applyUpdate();
            }}
          >
            {words.update}
          </button>
        )}
        <button key="close" data-close onClick={close}>
          {words.close}
        </button>
        {kind === 'saving' && (
          <button key="cancel" class="aside" onClick={copy.remove}>
            {words.cancel}
          </button>
        )}
        {canRemove && kind !== 'saving' && (
          <button key="remove" class="aside" onClick={copy.remove}>
            {words.remove}
          </button>
        )}
      </div>
    </>
  );
}
