// Watchers run before, inside and after the one update that two changes make.
import { createApp, h, nextTick, onMounted, onUpdated, ref, watch } from 'vue';

const root = document.body.appendChild(document.createElement('div'));
createApp({
  setup() {
    const count = ref(0);
    for (const flush of ['post', 'pre', 'sync']) watch(count, (value) => console.log(flush, value, root.textContent), { flush });
    onMounted(() => console.log('mounted'));
    onUpdated(() => console.log('updated'));

    async function add() {
      nextTick(() => console.log('tick before the change', root.textContent));
      count.value++;
      count.value++;
      queueMicrotask(() => console.log('microtask'));
      setTimeout(() => console.log('timer'));
      await nextTick();
      console.log('tick', root.textContent);
    }

    return () => h('button', { id: 'add', onClick: add }, count.value);
  },
}).mount(root);
console.log('end');
// loop-lsp: click #add
