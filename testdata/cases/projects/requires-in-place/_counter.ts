console.log('counter');
export let count = 0;
export const add = (amount: number) => (count += amount);
export default 'unused';
