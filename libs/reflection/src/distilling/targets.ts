import type { ReflectionTarget } from '#libs/plugin-guest';

/** `description` is for the owner, and `focus` for the model. */
export const TARGETS: Record<ReflectionTarget, { description: string; focus: string }> = {
  morning: {
    description: 'Looks for plans, promises and what is coming up.',
    focus: 'what lies ahead for the owner: plans, promises, deadlines and open questions',
  },
  afternoon: {
    description: 'Looks for what was decided, done or changed.',
    focus: 'what the owner decided, finished or changed',
  },
  inner_monologue: {
    description: 'Looks for how you like to be helped.',
    focus: 'how the owner likes to be helped: what they corrected, praised or had to ask twice',
  },
  deep: {
    description: 'Looks for what lasts: people, habits, tastes and goals.',
    focus: "what lasts in the owner's life: people, habits, tastes and goals",
  },
};
