import type { Provider } from './account.js';

export const PRESET_IDS = [
  'anthropic',
  'openai',
  'google',
  'openrouter',
  'ollama',
  'llama.cpp',
  'openai-compatible',
] as const;
export type PresetId = (typeof PRESET_IDS)[number];

/** What the owner picks from when adding an account. */
export interface Preset {
  label: string;
  provider: Provider;
  /** Null when the owner must give one. */
  baseUrl: string | null;
  needsKey: boolean;
}

export const PRESETS: Record<PresetId, Preset> = {
  anthropic: {
    label: 'Anthropic',
    provider: 'anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    needsKey: true,
  },
  openai: { label: 'OpenAI', provider: 'openai', baseUrl: 'https://api.openai.com/v1', needsKey: true },
  google: {
    label: 'Google Gemini',
    provider: 'google',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    needsKey: true,
  },
  openrouter: {
    label: 'OpenRouter',
    provider: 'openai-compatible',
    baseUrl: 'https://openrouter.ai/api/v1',
    needsKey: true,
  },
  ollama: {
    label: 'Ollama',
    provider: 'openai-compatible',
    baseUrl: 'http://127.0.0.1:11434/v1',
    needsKey: false,
  },
  'llama.cpp': {
    label: 'llama.cpp',
    provider: 'openai-compatible',
    baseUrl: 'http://127.0.0.1:8080/v1',
    needsKey: false,
  },
  'openai-compatible': {
    label: 'Another OpenAI-compatible server',
    provider: 'openai-compatible',
    baseUrl: null,
    needsKey: false,
  },
};
