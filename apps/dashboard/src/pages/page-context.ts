import { createContext, type ReactNode, use } from 'react';
import type { Component } from '#libs/plugin-sdk';
import type { Schemas } from '../api/client';
import type { Address } from './use-address';

/** `data` is what the component's paths read until it has a query of its own. */
export interface Drawn<Of extends Component> {
  component: Of;
  data: unknown;
}

export type Drawings = {
  [Of in Component as Of['kind']]: (props: Drawn<Of>) => ReactNode;
};

export interface Page extends Address {
  plugin: string;
  page: string;
  routes: Map<string, string>;
  queries: Schemas['PageQueryDto'][];
  /** Handed down, since the components that hold a body are themselves among them. */
  drawings: Drawings;
  /** The sensitive queries that the owner has asked to see. */
  shown: Set<string>;
  /** Parameters that a component in view has yet to choose a value for. */
  awaited: string[];
  /** Closes the drawer or the open item that this is in. */
  close?: () => void;
  headingOrder: number;
}

export const PageContext = createContext<Page | undefined>(undefined);

export function usePage(): Page {
  return use(PageContext)!;
}
