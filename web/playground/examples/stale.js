let shown = '';

export async function search(text) {
  const response = await fetch(`/search?q=${text}`);
  shown = await response.text();
  console.log('shows', shown);
}
