const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const jobs = Array.from({ length: 20 }, (_, index) => index);
async function worker(name) {
  while (jobs.length > 0) {
    const job = jobs.shift();
    await sleep(10 + (job % 4) * 5);
    console.log(name, 'finished', job);
  }
}
Promise.all([worker('a'), worker('b'), worker('c')]).then(() => console.log('done'));
