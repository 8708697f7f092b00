/** The only reader of the wall clock. Tests hand the kernel a subclass. */
export class Clock {
  now(): Date {
    return new Date();
  }

  fromNow(milliseconds: number): Date {
    return new Date(this.now().getTime() + milliseconds);
  }
}
