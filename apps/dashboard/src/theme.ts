import {
  alpha,
  Badge,
  Card,
  createTheme,
  type CSSVariablesResolver,
  Modal,
  Notification,
  Switch,
} from '@mantine/core';

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontFamilyMonospace: 'ui-monospace, "JetBrains Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace',
  headings: {
    fontWeight: '620',
    sizes: { h1: { fontSize: '1.55rem' }, h2: { fontSize: '1.05rem' }, h3: { fontSize: '1rem' } },
  },
  primaryColor: 'pine',
  primaryShade: 7,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  black: '#1f1e1b',
  colors: {
    pine: [
      '#edf8f3',
      '#d9efe5',
      '#b2dfcb',
      '#86cfb0',
      '#5fbf98',
      '#3fab82',
      '#27906b',
      '#177257',
      '#125e48',
      '#0d4a39',
    ],
    gray: [
      '#f8f7f4',
      '#f1efeb',
      '#e8e6e0',
      '#e0ddd6',
      '#d0ccc4',
      '#a9a59c',
      '#6b675f',
      '#504d47',
      '#383632',
      '#22211e',
    ],
    dark: [
      '#e7e6e2',
      '#c3c2bd',
      '#a3a29c',
      '#767570',
      '#3b3c3a',
      '#313230',
      '#262726',
      '#1c1d1c',
      '#161716',
      '#101110',
    ],
  },
  components: {
    Badge: Badge.extend({ defaultProps: { variant: 'light', tt: 'none', fw: 560, lts: 0, flex: 'none' } }),
    Card: Card.extend({ defaultProps: { withBorder: true, radius: 'lg' } }),
    Modal: Modal.extend({
      defaultProps: {
        centered: true,
        radius: 'lg',
        padding: 'lg',
        closeButtonProps: { 'aria-label': 'Close' },
      },
      styles: { title: { fontWeight: 620 } },
    }),
    Notification: Notification.extend({ defaultProps: { closeButtonProps: { 'aria-label': 'Dismiss' } } }),
    Switch: Switch.extend({ defaultProps: { withThumbIndicator: false } }),
  },
});

const DARK_TINTS = ['pine', 'yellow', 'orange', 'red', 'blue'].flatMap((color) => [
  [`--mantine-color-${color}-light`, alpha(`var(--mantine-color-${color}-5)`, 0.16)],
  [`--mantine-color-${color}-light-hover`, alpha(`var(--mantine-color-${color}-5)`, 0.24)],
  [`--mantine-color-${color}-light-color`, `var(--mantine-color-${color}-2)`],
]);

/** Mantine's own warm colours fall short of WCAG contrast on a light page, and turn muddy on a dark one. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--surface-sunken': 'var(--mantine-color-gray-0)',
    '--surface-active': 'var(--mantine-color-gray-2)',
    '--line': 'var(--mantine-color-gray-3)',
    '--mantine-color-yellow-light-color': '#7a4b00',
    '--mantine-color-yellow-light': 'var(--mantine-color-yellow-0)',
    '--mantine-color-orange-light-color': '#933407',
    '--mantine-color-red-light-color': '#ab1f1f',
    '--mantine-color-red-text': '#ab1f1f',
    '--mantine-color-red-filled': '#c92a2a',
    '--mantine-color-error': '#c92a2a',
  },
  dark: {
    ...Object.fromEntries(DARK_TINTS),
    '--surface-sunken': 'var(--mantine-color-dark-8)',
    '--surface-active': 'var(--mantine-color-dark-5)',
    '--line': 'var(--mantine-color-dark-5)',
    '--mantine-color-red-filled': '#c92a2a',
    '--mantine-color-error': 'var(--mantine-color-red-4)',
  },
});
