// models: browser
for (const tag of ['div', 'span', 'li', 'button', 'td', 'option']) {
  const element = document.createElement(tag);
  const style = getComputedStyle(element);
  const detached = style.display;
  document.body.append(element);
  console.log(tag, detached, style.display, style.opacity, style.visibility, style.transitionDuration);
  element.style.cssText = 'float: left; opacity: 0.5';
  if (tag !== 'td') console.log(style.display, style.getPropertyValue('opacity'));
  element.hidden = true;
  console.log(style.display);
}
