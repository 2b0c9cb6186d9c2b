import type { Wiring } from '#src/course/chapter.ts';

export const wiring: Wiring = {
  edges: `
    ended --> pooled --> accounted --> loop
    loop <--> compacted <--> reminded <--> charged <--> model
    loop --> settled --> externalized --> validated --> permitted --> toolbox
    toolbox --> calculator & fileTools & bash
    toolbox ---> readOutput & updatePlan & delegate`,
  labels: {
    pooled: { en: 'one pool for the family', zh: '子 Agent 共用额度' },
    charged: { en: 'counts children’s calls', zh: '子 Agent 按次扣额度' },
    delegate: { en: 'this agent again', zh: '再跑一遍自己' },
  },
};
