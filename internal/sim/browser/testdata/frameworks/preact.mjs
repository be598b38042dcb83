// Preact renders in a microtask, and runs effects after the frame.
import { h, render } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

function App() {
  const [count, setCount] = useState(0);
  console.log('render', count);
  useLayoutEffect(() => console.log('layout', count));
  useEffect(() => {
    console.log('effect', count);
    return () => console.log('cleanup', count);
  }, [count]);

  function add() {
    setCount(1);
    setCount(2);
    queueMicrotask(() => console.log('microtask'));
    console.log('clicked');
  }

  return h('button', { id: 'add', onClick: add }, count);
}

render(h(App), document.body.appendChild(document.createElement('div')));
console.log('end');
// loop-lsp: click #add
