import { Loader } from '@mantine/core';
import { modals } from '@mantine/modals';
import { type ReactNode, Suspense } from 'react';
import { ErrorBoundary } from '../ui/error-boundary';
import { onDemand } from '../ui/on-demand';
import { Problem } from '../ui/problem';
import type { Surface, Widget } from './use-home';

const Arranger = onDemand(() => import('./arrange/arranger'), 'Arranger');
const Gallery = onDemand(() => import('./arrange/gallery'), 'Gallery');
const WidgetSheet = onDemand(() => import('./arrange/widget-sheet'), 'WidgetSheet');

/* Sheets stack: closing one returns to the one that it was opened from. */

export function openArranger(surface: Surface): void {
  open(
    `arrange-${surface}`,
    surface === 'home' ? 'Arrange Home' : 'Arrange the lock screen',
    <Arranger
      surface={surface}
      onAdd={() => openGallery(surface)}
      onSetUp={(widget) => openWidgetSheet(surface, widget)}
      onLockScreen={() => openArranger('lock')}
    />,
  );
}

export function openGallery(surface: Surface): void {
  open(
    'gallery',
    'Add a widget',
    <Gallery surface={surface} onPick={(widget) => openWidgetSheet(surface, widget, true)} />,
  );
}

/** With `isNew`, the widget is from the gallery, and saving places it. */
export function openWidgetSheet(surface: Surface, widget: Widget, isNew = false): void {
  open('widget', widget.title, <WidgetSheet surface={surface} widget={widget} isNew={isNew} />);
}

function open(modalId: string, title: string, content: ReactNode): void {
  modals.open({
    modalId,
    title,
    size: 760,
    centered: false,
    fullScreen: matchMedia('(max-width: 36em)').matches,
    children: (
      <div key={modalId} ref={takeFocus} tabIndex={-1} style={{ outline: 0 }} data-autofocus>
        <ErrorBoundary fallback={(error) => <Problem error={error} />}>
          <Suspense fallback={<Loader display="block" m="xl" mx="auto" role="status" aria-label="Loading" />}>
            {content}
          </Suspense>
        </ErrorBoundary>
      </div>
    ),
  });
}

/** The button that had the focus is gone when one sheet takes another's place. */
function takeFocus(sheet: HTMLElement | null): void {
  if (document.activeElement === document.body) sheet?.focus();
}
