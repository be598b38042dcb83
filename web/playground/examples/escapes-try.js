export async function loadUser(id) {
  try {
    return fetch(`/users/${id}`);
  } catch (error) {
    console.log('using a guest');
    return { name: 'guest' };
  } finally {
    console.log('spinner off');
  }
}
