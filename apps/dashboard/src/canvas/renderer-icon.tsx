import {
  AppWindow,
  Braces,
  ChartBar,
  ChartLine,
  File,
  FileDiff,
  FileText,
  Image,
  LayoutGrid,
  List,
  type LucideIcon,
  ShieldCheck,
  SquareTerminal,
  Table2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { lookUp } from '../draw/values';

const ICONS: Record<string, LucideIcon> = {
  timeseries: ChartLine,
  table: Table2,
  bars: ChartBar,
  keyvalue: List,
  tiles: LayoutGrid,
  document: FileText,
  diff: FileDiff,
  terminal: SquareTerminal,
  image: Image,
  preview: AppWindow,
  envelope: ShieldCheck,
  file: File,
};

export function RendererIcon({ renderer }: { renderer: string }): ReactNode {
  const Icon = lookUp(ICONS, renderer) ?? Braces;
  return <Icon size={15} />;
}
