export const HEADLINE = {
  en: 'Build the code around the model',
  zh: '亲手写出模型外面的那层代码',
};
