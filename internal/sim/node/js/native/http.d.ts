/** The name of each status, by its number. */
export const statusText: Record<number, string | undefined>;
