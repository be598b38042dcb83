<script>
Promise.resolve().then(() => console.log('Counter.svelte'));
console.log('first');
</script>

<p>Counter</p>
