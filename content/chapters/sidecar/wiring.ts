import type { Wiring } from '#src/course/chapter.ts';

export const wiring: Wiring = {
  edges: `
    chatWindow --> bridge <-->|MessagePort| main --> sidecar
    sidecar <-->|stdio| serveSessions --> ended --> repaired --> loop
    loop <--> model
    loop --> settled --> validated --> permitted --> toolbox
    toolbox --> calculator & fileTools & bash`,
  labels: {
    sidecar: { en: 'starts, watches, restarts', zh: '启动、监视、重启' },
    serveSessions: {
      en: 'another process, from here down',
      zh: '从这里往下是另一个进程',
    },
  },
};
