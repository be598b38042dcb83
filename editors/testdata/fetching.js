fetch('https://example.com/a_very_long_address_that_has_no_space_in_it_and_goes_on_for_a_good_while_longer_than_any_hover_is_wide_on_any_screen_at_all').then(
  () => console.log('fetched'),
);
