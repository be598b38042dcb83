import { nextTick, ref, watch } from 'vue';

const count = ref(0);
watch(count, (value) => console.log('watcher', value));
count.value++;
console.log('changed');
Promise.resolve().then(() => console.log('promise'));
nextTick(() => console.log('next tick'));
setTimeout(() => console.log('timeout'));
