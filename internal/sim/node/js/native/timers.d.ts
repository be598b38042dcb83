export interface Timer {
  ref(): this;
  unref(): this;
}

export interface Timeout extends Timer {
  refresh(): this;
}

export function setTimeout(callback: CallableFunction, delay?: number, ...values: unknown[]): Timeout;
export function setInterval(callback: CallableFunction, delay?: number, ...values: unknown[]): Timeout;
export function setImmediate(callback: CallableFunction, ...values: unknown[]): Timer;
export function clearTimeout(timer: Timer | undefined): void;
export function clearInterval(timer: Timer | undefined): void;
export function clearImmediate(timer: Timer | undefined): void;
