let beats = 0;
setInterval(() => console.log('beat', ++beats), 1000);
