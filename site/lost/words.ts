export const LOST = {
  en: {
    title: 'Page not found',
    about: 'There is no page at this address.',
    nearest: 'Were you looking for one of these?',
    map: 'See all chapters',
    search: 'Search the course',
  },
  zh: {
    title: '找不到页面',
    about: '这个地址没有对应的页面。',
    nearest: '你要找的是不是这些？',
    map: '查看所有章节',
    search: '搜索课程',
  },
};
