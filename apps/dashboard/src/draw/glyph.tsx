import {
  Banknote,
  Bell,
  Calendar,
  ChartLine,
  Check,
  Clock,
  Cloud,
  CloudDrizzle,
  CloudFog,
  CloudLightning,
  CloudMoon,
  CloudRain,
  CloudSnow,
  CloudSun,
  Dot,
  FileText,
  Globe,
  KeyRound,
  type LucideIcon,
  Mail,
  Moon,
  Newspaper,
  Plug,
  Sun,
  Users,
  Wind,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { PageIcon, TileIcon } from '#libs/plugin-sdk';
import { asText, lookUp } from './values';

const ICONS: Record<TileIcon | PageIcon, LucideIcon> = {
  mail: Mail,
  money: Banknote,
  calendar: Calendar,
  people: Users,
  file: FileText,
  chart: ChartLine,
  bell: Bell,
  plug: Plug,
  key: KeyRound,
  globe: Globe,
  news: Newspaper,
  check: Check,
  clock: Clock,
  sun: Sun,
  'partly-cloudy': CloudSun,
  cloud: Cloud,
  rain: CloudRain,
  drizzle: CloudDrizzle,
  snow: CloudSnow,
  storm: CloudLightning,
  fog: CloudFog,
  wind: Wind,
  'moon-clear': Moon,
  'moon-cloud': CloudMoon,
};

/** A name that is no icon's draws a dot. */
export function Glyph({ name, size }: { name: unknown; size: number }): ReactNode {
  const Icon = lookUp(ICONS, asText(name)) ?? Dot;
  return <Icon size={size} strokeWidth={size > 24 ? 1.5 : 2} style={{ flex: 'none' }} />;
}
