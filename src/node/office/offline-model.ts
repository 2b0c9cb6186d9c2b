import { PROMPTS, tasks } from '#content/chapters/office-agent/tasks.ts';
import type { Model } from '#runtime/core/types.ts';
import { generalTasks } from '#src/mock/general-tasks.ts';
import { scriptedModel } from '#src/mock/scripted-model.ts';
import { promptLanguage } from '../host/prompt-language.ts';

export const scriptedTask = PROMPTS.docx;

/** The office agent's script, in the language of the latest prompt. */
export const offlineModel: Model = (request, run) => {
  const lang = promptLanguage(request);
  const script = { tasks: [...tasks, ...generalTasks], contextTokens: 200_000 };
  return scriptedModel({ ...script, lang })(request, run);
};
