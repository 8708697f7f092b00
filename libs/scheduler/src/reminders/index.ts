export { DueReminders } from './due-reminders.service.js';
export type { ReminderRequest } from './reminder-request.js';
export { REMINDER_STATES } from './reminder.entity.js';
export { RemindersModule } from './reminders.module.js';
export { type ReminderFilter, type ReminderReport, Reminders } from './reminders.service.js';
