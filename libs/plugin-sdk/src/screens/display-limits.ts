/** The key of a tool's result whose value the model reads and no view draws. */
export const AGENT_ONLY_FIELD = 'forAgent';

/** Characters in a mission's report, unless the mission sets its own limit. */
export const REPORT_MAX_DEFAULT = 1500;
/** The highest limit that a mission may set for its report. */
export const REPORT_MAX_LIMIT = 6000;

/** The colours that a screen can name. */
export const TONES = ['good', 'warning', 'critical', 'neutral', 'accent'] as const;
/** The ways in which a value can be written. */
export const UNITS = ['number', 'currency', 'percent', 'text', 'date'] as const;

/** The icons that a tile or a glance can show. */
export const TILE_ICONS = [
  'mail',
  'money',
  'calendar',
  'people',
  'file',
  'chart',
  'bell',
  'plug',
  'key',
  'globe',
  'sun',
  'partly-cloudy',
  'cloud',
  'rain',
  'drizzle',
  'snow',
  'storm',
  'fog',
  'wind',
  'moon-clear',
  'moon-cloud',
  'check',
  'clock',
] as const;
/** One of {@link TILE_ICONS}. */
export type TileIcon = (typeof TILE_ICONS)[number];

/** The icons that a page can have in the sidebar or in Settings. */
export const PAGE_ICONS = [
  'mail',
  'money',
  'calendar',
  'people',
  'file',
  'chart',
  'bell',
  'plug',
  'key',
  'globe',
  'sun',
  'cloud',
  'news',
] as const;
/** One of {@link PAGE_ICONS}. */
export type PageIcon = (typeof PAGE_ICONS)[number];

/** Characters in a glance on the home screen. */
export const HOME_GLANCE_MAX = 60;
/** Characters in the value of a glance's card. */
export const HOME_CARD_VALUE_MAX = 12;
/** Characters in each other line of that card. */
export const HOME_CARD_LINE_MAX = 40;
/** Points in that card's trend. */
export const HOME_CARD_TREND_MAX = 48;

/** Characters in a widget's title. */
export const WIDGET_TITLE_MAX = 40;
/** Characters in a widget's value. */
export const WIDGET_VALUE_MAX = 12;
/** Characters in one line of a widget. */
export const WIDGET_LINE_MAX = 40;
/** Characters in a widget of text. */
export const WIDGET_TEXT_MAX = 160;
/** Points in a widget's trend. */
export const WIDGET_TREND_MAX = 48;
/** Rows in a widget's list. */
export const WIDGET_ROWS_MAX = 3;
/** Items in a widget's strip. */
export const WIDGET_ITEMS_MAX = 8;
/** Settings of one widget. */
export const WIDGET_SETTINGS_MAX = 8;
/** Options of one setting. */
export const WIDGET_OPTIONS_MAX = 24;
/** Places that one setting can hold. */
export const WIDGET_PLACES_MAX = 3;
/** The sizes that a widget comes in. */
export const WIDGET_SIZES = ['small', 'medium'] as const;
/** What a widget can draw. */
export const WIDGET_BODY_KINDS = ['stat', 'list', 'strip', 'progress', 'text', 'clocks'] as const;
/** The controls that a widget's settings can use. */
export const WIDGET_SETTING_KINDS = [
  'select',
  'multiselect',
  'toggle',
  'text',
  'place',
  'timeFormat',
] as const;
