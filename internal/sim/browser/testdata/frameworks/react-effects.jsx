// Effects run child first, the two updates of a handler make one render, and a click's effects are not put off.
import { StrictMode, useEffect, useLayoutEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

function Count({ value }) {
  useLayoutEffect(() => console.log('child layout', value), [value]);
  useEffect(() => {
    console.log('child effect', value);
    return () => console.log('child cleanup', value);
  }, [value]);
  return value;
}

function App() {
  const [count, setCount] = useState(0);
  const [label, setLabel] = useState('first');
  console.log('render', count, label);
  useEffect(() => console.log('effect', count, label));

  async function add({ currentTarget: button }) {
    setCount(1);
    setLabel('second');
    console.log('set', button.textContent);
    await null;
    console.log('awaited', button.textContent);
    flushSync(() => setCount(2));
    console.log('flushed', button.textContent);
  }

  return <button id="add" onClick={add}><Count value={count} /></button>;
}

createRoot(document.body.appendChild(document.createElement('div'))).render(<StrictMode><App /></StrictMode>);
queueMicrotask(() => console.log('microtask'));
console.log('end');
// loop-lsp: click #add
