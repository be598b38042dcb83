const wait = (ms) =>
  new Promise((resolve) => setTimeout(resolve, ms));

async function saveAll(names) {
  names.forEach(async (name) => {
    await wait(10);
    console.log('saved', name);
  });
  console.log('all saved');
}

saveAll(['a', 'b']);
