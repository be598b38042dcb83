/** Is the global, whatever the program has put in its place. */
export const console: object;
