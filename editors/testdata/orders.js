import { audit, db, mail } from './services.js';

export async function saveOrder(order) {
  console.log('saving');
  audit.record(order).then(() => {
    db.markAudited(order.id);
  });
  await db.insert(order);
  console.log('saved');
}

export function notify(user) {
  mail.send(user, (error) => {
    if (!error) db.markNotified(user.id);
  });
}
