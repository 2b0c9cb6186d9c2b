import type { Wiring } from '#src/course/chapter.ts';

export const wiring: Wiring = {
  edges: `
    ended --> loop
    loop <--> assembled <--> compacted <--> model
    lessons & preferred --> assembled
    loop --> settled --> externalized --> validated --> permitted --> toolbox
    toolbox --> calculator
    toolbox ---> fileTools
    toolbox --> bash
    toolbox ----> readOutput
    toolbox --> saveNote
    toolbox ---> preferenceTools`,
  labels: {
    preferred: { en: 'what holds now', zh: '当前有效的偏好' },
    preferenceTools: { en: 'set, or erase', zh: '设置或删除' },
  },
  tools: { preferenceTools: ['set_preference', 'forget_preference'] },
};
