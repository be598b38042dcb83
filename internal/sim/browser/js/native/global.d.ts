export const origin: string;
export function alert(text?: unknown): void;
