const axios = require('axios');
const express = require('express');

const app = express().use(express.json());
app.use((request, response, next) => {
  console.log('middleware in');
  next();
  console.log('middleware out');
});
app.post('/', async (request, response) => response.json(await request.body));
axios.interceptors.request.use((settings) => (console.log('interceptor'), settings));
const server = app.listen(0, '127.0.0.1', async () => {
  console.log((await axios.post(`http://127.0.0.1:${server.address().port}/`, { count: 1 })).data);
  server.close();
});
