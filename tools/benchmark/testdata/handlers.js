export async function saveNUMBER(request, response) {
  const user = await db.users.find(request.params.id);
  if (!user) {
    response.status(404).end();
    return;
  }
  try {
    await db.orders.insert({ user: user.id, items: request.body.items });
    console.log('saved', user.id);
  } catch (error) {
    console.error('not saved', error);
  }
  response.json({ total: price(request.body) });
}

export async function loadNUMBER(id) {
  const started = Date.now();
  api.track(id).then((receipt) => {
    cache.set(id, receipt);
  });
  const [user, orders] = await Promise.all([
    db.users.find(id),
    db.orders.of(id),
  ]);
  const total = orders.map((order) => price(order));
  // EDIT
  const elapsed = Date.now() - started;
  return { user, total, elapsed };
}

