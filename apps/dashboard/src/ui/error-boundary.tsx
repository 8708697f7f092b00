import { Component, type ReactNode } from 'react';

interface Props {
  /** The children get another try when this changes. */
  resetBy?: unknown;
  fallback: (error: Error) => ReactNode;
  children: ReactNode;
}

export class ErrorBoundary extends Component<Props, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override componentDidUpdate({ resetBy }: Props): void {
    if (this.state.error && resetBy !== this.props.resetBy) this.setState({ error: undefined });
  }

  override render(): ReactNode {
    return this.state.error ? this.props.fallback(this.state.error) : this.props.children;
  }
}
