// A Deferred runs done at once, and then in a timer.
import $ from 'jquery';

$(() => {
  console.log('ready');
  $('<button id="add" class="action">Add</button>').appendTo('body').on('click', function () {
    console.log('click', $(this).text());
    $('<p>Added</p>').appendTo('body').hide().fadeIn(20, () => console.log('shown'));
  });
  $(document).on('click', '.action', () => console.log('delegated'));

  const deferred = $.Deferred();
  deferred.then(() => console.log('then'));
  deferred.done(() => console.log('done')).resolve();
  queueMicrotask(() => console.log('microtask'));
});
console.log('end');
// loop-lsp: click #add
