async function main() {
  const ids = [1, 2, 3, 4, 5, 6];
  const users = await Promise.all(ids.map((id) => fetch(`https://example.com/users/${id}`).then((response) => response.json())));
  console.log('users', users.length);
}
main();
