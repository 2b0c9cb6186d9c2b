// How code is shown in the lessons.
import {
  defineEcConfig,
  pluginFramesTexts,
} from '@astrojs/starlight/expressive-code';

pluginFramesTexts.addLocale('zh', {
  terminalWindowFallbackTitle: '终端窗口',
  copyButtonTooltip: '复制',
  copyButtonCopied: '已复制',
});

export default defineEcConfig({
  themes: ['github-dark-default', 'github-light-default'],
  useStarlightUiThemeColors: true,
  getBlockLocale: ({ file }) =>
    /\/zh[/.]/.test(file.url?.pathname ?? file.path) ? 'zh-CN' : 'en',
  styleOverrides: {
    borderRadius: '6px',
    codeFontSize: '0.765rem',
    codeLineHeight: '1.6',
    codePaddingInline: '0.75rem',
    uiFontSize: '0.75rem',
    frames: { frameBoxShadowCssValue: 'none' },
  },
});
