console.log('never');
export type Name = string;
