// </script><img src=x onerror="document.title = 'ran'"> <!-- <script>
const named = { '<b>name</b>'() { console.log('</script><img src=x onerror="document.title = 1">'); } };
setTimeout(() => { named['<b>name</b>'](); }, 1);
console.log('<!-- `tick` &amp; {{.Data}} \u001b[31m 中文 🙂');
