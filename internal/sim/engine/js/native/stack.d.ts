export type Frame = [name: string, file: string, line: number, column: number, isModule: boolean];

/** Lists the user's frames, innermost first, without those from the latest call of above inwards. */
export function frames(above: unknown): Frame[];
