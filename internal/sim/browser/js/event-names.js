// The events that the model does not fire by itself. A test takes each name that Chromium has, and
// proves that it is fired, or stops the run when it would be, or is one of those that need the user.

/** @param {string} names */
const setOf = (names) => new Set(names.split(/\s+/));

/** These wait for a person, a device or the closing of the page. A click directive fires some. */
const userEvents = setOf(`click dblclick auxclick contextmenu mousedown mouseup mousemove mouseover mouseout mouseenter mouseleave
  pointerdown pointerup pointermove pointerover pointerout pointerenter pointerleave pointercancel pointerrawupdate wheel mousewheel
  touchstart touchmove touchend touchcancel keydown keyup keypress beforeinput input change search textInput
  compositionstart compositionupdate compositionend submit reset invalid focus blur focusin focusout select selectstart selectionchange
  scroll scrollend resize copy cut paste beforecopy beforecut beforepaste drag dragstart dragenter dragover dragleave dragend drop
  visibilitychange freeze resume prerenderingchange beforeunload unload pagehide pageswap online offline languagechange storage
  beforeprint afterprint beforeinstallprompt appinstalled beforexrselect gamepadconnected gamepaddisconnected
  devicemotion deviceorientation deviceorientationabsolute`);

/** These come from what a page contains. dom/unfired.js knows what, and is loaded by their first listener. */
const contentEvents = {
  media: setOf(`loadstart progress suspend abort error emptied stalled loadedmetadata loadeddata canplay canplaythrough playing waiting
    seeking seeked ended durationchange timeupdate play pause ratechange volumechange resize cuechange encrypted waitingforkey`),
  resource: setOf('load error'),
  transition: setOf('transitionrun transitionstart transitionend transitioncancel webkitTransitionEnd webkittransitionend'),
  animation: setOf(`animationstart animationiteration animationend animationcancel webkitAnimationStart webkitAnimationIteration webkitAnimationEnd
    webkitanimationstart webkitanimationiteration webkitanimationend`),
  layout: setOf('contentvisibilityautostatechange scrollsnapchange scrollsnapchanging'),
  permission: setOf('cancel error location promptaction promptdismiss validationstatuschange stream track'),
  policy: setOf('securitypolicyviolation'),
  page: setOf('pagereveal'),
};

module.exports = { userEvents, contentEvents };
