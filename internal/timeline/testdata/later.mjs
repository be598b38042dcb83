export async function later(text) {
  await new Promise((resolve) => setTimeout(resolve, 10));
  console.log(text);
}
