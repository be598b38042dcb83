async function count() {
  for (let index = 0; index < 3000; index++) {
    await null;
    if (index % 4 === 0) console.log(index);
  }
}
for (let index = 0; index < 500; index++) setTimeout(() => {}, 1000);
count();
