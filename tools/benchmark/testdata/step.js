function stepNUMBER(items) {
  const total = items.reduce((sum, item) => sum + item, NUMBER);
  if (total < 0) {
    throw new RangeError('a negative total');
  }
  return Promise.resolve({ step: NUMBER, total });
}
stepNUMBER([1, 2, 3]).then(({ step, total }) => {
  console.log('step', step, total);
});
