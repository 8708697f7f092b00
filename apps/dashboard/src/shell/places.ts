import {
  Activity,
  AlarmClock,
  Bell,
  Blocks,
  BookMarked,
  Bot,
  CalendarClock,
  Columns3,
  FolderOpen,
  House,
  Logs,
  Lightbulb,
  Radar,
  ScrollText,
  ShieldCheck,
  SquarePen,
  Target,
  TriangleAlert,
  Users,
} from 'lucide-react';

export const PLACES = [
  { href: '/', label: 'Home', Icon: House },
  { href: '/new', label: 'New chat', Icon: SquarePen },
  { href: '/approvals', label: 'Approvals', Icon: ShieldCheck },
  { href: '/notifications', label: 'Notifications', Icon: Bell },
  { href: '/alerts', label: 'Alerts', Icon: TriangleAlert },
];

/** Two to a row in the sidebar, which leaves the height to the conversations. */
export const LESSER_PLACES = [
  { href: '/missions', label: 'Missions', Icon: CalendarClock },
  { href: '/reminders', label: 'Reminders', Icon: AlarmClock },
  { href: '/goals', label: 'Goals', Icon: Target },
  { href: '/watchers', label: 'Watchers', Icon: Radar },
  { href: '/groups', label: 'Groups', Icon: Users },
  { href: '/work', label: 'Work', Icon: Columns3 },
  { href: '/agents', label: 'Agents', Icon: Bot },
  { href: '/skills', label: 'Skills', Icon: ScrollText },
  { href: '/extensions', label: 'Extensions', Icon: Blocks },
  { href: '/activity', label: 'Activity', Icon: Activity },
  { href: '/memory', label: 'Memory', Icon: BookMarked },
  { href: '/reflection', label: 'Reflection', Icon: Lightbulb },
  { href: '/files', label: 'Files', Icon: FolderOpen },
  { href: '/logs', label: 'Logs', Icon: Logs },
];
