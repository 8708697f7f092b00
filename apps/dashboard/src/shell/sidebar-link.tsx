import { NavLink, type NavLinkProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import classes from './shell.module.css';

export function SidebarLink({ href, ...props }: NavLinkProps & { href: string }): ReactNode {
  const [location] = useLocation();
  const isCurrent = location === href || location.startsWith(`${href}/`);
  return (
    <NavLink
      component={Link}
      href={href}
      className={classes.link}
      aria-current={isCurrent ? 'page' : undefined}
      noWrap
      {...props}
    />
  );
}
