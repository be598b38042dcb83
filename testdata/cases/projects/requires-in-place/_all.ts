export * from './_counter';
export const own = 1;
