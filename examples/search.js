import { ask } from './server.js';

export let shown;

export async function search(text) {
  const answer = await ask(text);
  shown = answer;
}
