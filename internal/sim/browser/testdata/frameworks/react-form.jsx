// React learns of a ticked box from the click, and runs a form's action as a transition.
import { useActionState, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Order() {
  const [isGift, setGift] = useState(false);
  const [orders, send, isPending] = useActionState(async (count, form) => {
    console.log('action', form.get('item'), form.get('gift'));
    return count + 1;
  }, 0);
  useEffect(() => console.log('effect', isGift, orders, isPending));
  return (
    <form action={send}>
      <input name="item" defaultValue="tea" />
      <input id="gift" name="gift" type="checkbox" checked={isGift} onChange={(event) => setGift(event.target.checked)} onBlur={() => console.log('blur')} />
      <button id="send">Send</button>
    </form>
  );
}

createRoot(document.body.appendChild(document.createElement('div'))).render(<Order />);
// loop-lsp: click #gift
// loop-lsp: click #send
