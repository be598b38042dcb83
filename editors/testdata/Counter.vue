<script>
Promise.resolve().then(() => console.log('Counter.vue'));
console.log('first');
</script>

<template><p>Counter</p></template>
