export const name = 'commonjs';
