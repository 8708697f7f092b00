import type { Page } from 'playwright-core';
import { accessibilityFaults } from './browser.js';

/** What axe finds in both themes, and whatever passes the right edge of the page. */
export async function faultsInBothThemes(page: Page) {
  const faults = await page.locator(':is(main, [role=dialog]) *:not(pre *, svg *)').evaluateAll((elements) =>
    elements
      .filter((element) => getComputedStyle(element).display !== 'inline')
      .filter((element) => element.getBoundingClientRect().right > document.documentElement.clientWidth + 1)
      .map((element) => `overflows: ${element.outerHTML.slice(0, 120)}`),
  );
  // Or axe would read colours that are on their way from one theme to the other.
  await page.addStyleTag({ content: '* { transition: none !important }' });
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
    faults.push(...(await accessibilityFaults(page)).map((fault) => `${colorScheme}: ${fault}`));
  }
  return faults;
}
