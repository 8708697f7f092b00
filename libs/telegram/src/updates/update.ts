import { z } from 'zod';
import { toJson } from '#libs/kernel';

const user = z.object({ id: z.int(), first_name: z.string().default(''), username: z.string().optional() });
const chat = z.object({ id: z.int(), type: z.string() });

const file = z.object({
  file_id: z.string(),
  file_size: z.number().optional(),
  file_name: z.string().optional(),
  duration: z.int().min(0).optional(),
});

/** Only a `text_link` has a `url`. */
const entities = z.array(z.object({ url: z.string().optional() })).optional();

const message = z.object({
  chat,
  from: user.optional(),
  text: z.string().optional(),
  entities,
  caption: z.string().optional(),
  caption_entities: entities,
  media_group_id: z.string().optional(),
  reply_to_message: z.object({ message_id: z.int() }).optional(),
  /** The part of another message, perhaps of another chat, that the sender picked out. */
  quote: z.object({ text: z.string() }).optional(),
  forward_origin: z.object({ type: z.string() }).optional(),
  /** The inline bot that wrote it. */
  via_bot: z.object({ id: z.int() }).optional(),
  /** The same picture in several sizes, the largest last. */
  photo: z.array(file).optional(),
  document: file.optional(),
  audio: file.optional(),
  video: file.optional(),
  video_note: file.optional(),
  voice: file.optional(),
  location: z.object({ latitude: z.number(), longitude: z.number() }).optional(),
});

const press = z.object({
  id: z.string(),
  from: user,
  message: z.object({ message_id: z.int(), chat }),
  data: z.string().default(''),
});

/** Telegram reports these changes to the chat as messages from the owner. */
const CHAT_EVENTS = [
  'pinned_message',
  'message_auto_delete_timer_changed',
  'chat_background_set',
  'write_access_allowed',
  'forum_topic_created',
  'forum_topic_edited',
];

const writtenMessage = z
  .looseObject({})
  .refine((fields) => !CHAT_EVENTS.some((event) => event in fields))
  .pipe(message);

/** One of a shape that Steward does not know keeps only its id, so that it cannot hold up those after it. */
const update = z.object({
  update_id: z.int(),
  message: writtenMessage.optional().catch(undefined),
  callback_query: press.optional().catch(undefined),
});

export type User = z.infer<typeof user>;
export type RemoteFile = z.infer<typeof file>;
export type Message = z.infer<typeof message>;
export type Press = z.infer<typeof press>;
export type Update = z.infer<typeof update>;

/** The fields that Steward reads, as text that Postgres accepts. */
export function updatesIn(batch: unknown): Update[] {
  return z.array(update).parse(toJson(batch));
}

/** Undefined unless it comes from a person's own private chat with the bot. */
export function privateSenderOf({ message: written, callback_query: pressed }: Update): User | undefined {
  const sender = written?.from ?? pressed?.from;
  const place = written?.chat ?? pressed?.message.chat;
  return place?.type === 'private' && place.id === sender?.id ? sender : undefined;
}
