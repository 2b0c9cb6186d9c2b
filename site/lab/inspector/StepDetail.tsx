import type { JSX } from 'preact';
import type { Event } from '#runtime/core/types.ts';
import { requestNear } from '#src/lab/trace/moments.ts';
import { rowOf } from '#src/lab/trace/rows.ts';
import { useLang, wordsFor } from '../words.ts';
import { Guarded } from './Guarded.tsx';
import { Json } from './Json.tsx';
import { LongText } from './LongText.tsx';
import type { FileLinks } from './PathLinks.tsx';
import type { Player } from './player.ts';
import { RequestView } from './RequestView.tsx';
import { ROW_CHARS } from './RowText.tsx';
import { Way } from './Way.tsx';

const useWords = wordsFor({
  en: {
    next: 'What the model saw next',
    files: 'The files at this step',
  },
  zh: {
    next: '模型接下来看到了什么',
    files: '执行到这一步时的文件',
  },
});

type Props = { events: Event[]; at: number; player: Player; files?: FileLinks };

export function StepDetail({ events, at, player, files }: Props): JSX.Element {
  const [words, lang] = [useWords(), useLang()];
  const event = events[at] as Event;
  const isRequest = event.type === 'model.request';
  const next = isRequest ? -1 : requestNear(events, at, 1);
  const { text } = rowOf(event, lang);
  return (
    <div class="detail" data-testid="detail">
      <Guarded>
        {isRequest ? (
          <RequestView events={events} at={at} />
        ) : (
          <Way events={events} at={at} />
        )}
      </Guarded>
      <p class="detail-links">
        {next >= 0 && (
          <button
            class="link"
            data-testid="saw-next"
            onClick={() => player.select(next)}
          >
            {words.next}
          </button>
        )}
        {files && (
          <button
            class="link"
            data-testid="files-then"
            onClick={() => files.openAt(at)}
          >
            {words.files}
          </button>
        )}
      </p>
      {text.length > ROW_CHARS && <LongText text={text} />}
      <Json value={isRequest ? event.request : event} />
    </div>
  );
}
