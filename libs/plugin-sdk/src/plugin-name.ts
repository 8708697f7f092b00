/** What a plugin may be called. */
export const PLUGIN_NAME: RegExp = /^[a-z][a-z0-9_-]{0,63}$/;
