import { getJson } from './http.js';

export const state = { results: [] };

export async function search(text) {
  const places = await getJson(`/places?text=${text}`);
  state.results = places;
}
