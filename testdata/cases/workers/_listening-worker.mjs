import { shout } from './_shout.mjs';
const channel = new BroadcastChannel('news');
channel.onmessage = ({ data }) => channel.postMessage(shout(data));
channel.postMessage('listening');
