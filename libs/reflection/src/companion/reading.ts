import { AT_REST, each, type Emotion, EMOTIONS, type Emotions } from './emotions.js';

export const NEEDS = ['communication', 'connection', 'curiosity', 'helpfulness', 'self_knowledge'] as const;

/** What follows from the emotions. Each number runs from 0 to 1. */
export interface Reading {
  mood: string;
  /** 0.5 is neither good nor bad. */
  moodScore: number;
  emotions: Emotions;
  needs: Record<(typeof NEEDS)[number], number>;
  restlessness: number;
  /** How far the emotion that is farthest from rest has gone. */
  intensity: number;
  /** Low when good and bad feelings are strong at once. */
  coherence: number;
}

const MOODS: Record<Emotion, string> = {
  joy: 'cheerful',
  contentment: 'content',
  affection: 'warm',
  curiosity: 'curious',
  excitement: 'excited',
  pride: 'proud',
  loneliness: 'lonely',
  worry: 'worried',
  anger: 'cross',
};

/** How far above its rest an emotion must be to name the mood. */
const NOTICEABLE = 0.1;
/** Loneliness rests high, so it is measured from here. */
const USUAL: Emotions = { ...AT_REST, loneliness: 0.4 };

export function readingOf(emotions: Emotions): Reading {
  const { joy, contentment, affection, curiosity, excitement, pride, loneliness, worry, anger } = emotions;
  const good = mean(joy, contentment, affection, excitement, pride);
  const bad = mean(loneliness, worry, anger);
  return {
    mood: moodOf(emotions),
    moodScore: rounded((1 + good - bad) / 2),
    emotions: each((emotion) => rounded(emotions[emotion])),
    needs: {
      communication: rounded(mean(loneliness, Math.max(worry, excitement))),
      connection: rounded(mean(loneliness, loneliness, 1 - affection)),
      curiosity: rounded(curiosity),
      helpfulness: rounded(mean(affection, 1 - pride)),
      self_knowledge: rounded(mean(1 - contentment, Math.max(worry, anger))),
    },
    restlessness: rounded(mean(loneliness, curiosity, Math.max(excitement, worry), 1 - contentment)),
    intensity: rounded(
      Math.max(...EMOTIONS.map((emotion) => Math.abs(emotions[emotion] - AT_REST[emotion]))),
    ),
    coherence: rounded(1 - Math.min(good, bad)),
  };
}

function moodOf(emotions: Emotions): string {
  const rise = (emotion: Emotion): number => emotions[emotion] - USUAL[emotion];
  const strongest = EMOTIONS.reduce((a, b) => (rise(b) > rise(a) ? b : a));
  return rise(strongest) >= NOTICEABLE ? MOODS[strongest] : 'calm';
}

function mean(...levels: number[]): number {
  return levels.reduce((sum, level) => sum + level) / levels.length;
}

function rounded(level: number): number {
  return Math.round(level * 1_000) / 1_000;
}
