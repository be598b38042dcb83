console.log('asking');
fetch('https://example.com/users/0').then(() => console.log('user 0'));
fetch('https://example.com/users/1').then(() => console.log('user 1'));
fetch('https://example.com/users/2').then(() => console.log('user 2'));
fetch('https://example.com/users/3').then(() => console.log('user 3'));
fetch('https://example.com/users/4').then(() => console.log('user 4'));
