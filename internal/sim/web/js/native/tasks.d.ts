// How the Web APIs queue tasks. Each host has its own. The api is what traces call the task.

/** Queues a task for a message to the port with that number. */
export function message(api: string, callback: () => void, port?: number): void;
/** Calls back in a task of its own, after an unknown delay. */
export function network(api: string, callback: () => void, url: string): void;

/** Only in Node: keeps the loop alive until the function that it returns is called. */
export function hold(): () => void;

/** Only in the browser: as network, for the rest of a response that has begun to arrive. */
export function body(api: string, callback: () => void): void;
/** Only in the browser: queues the task of an event, and gives a function that takes it back. */
export function event(api: string, callback: () => void): () => void;
/** Only in the browser: calls back in a task when another process has answered, after least to most milliseconds. */
export function arrive(api: string, callback: () => void, queue: 'event' | 'message' | 'network' | 'task', least: number, most: number, since?: number): void;
/** Only in the browser: counts the tasks so far. An arrival that is given the count may overtake the later ones. */
export function count(): number;
/** Only in the browser: a delayed task that is not one of setTimeout's. */
export function timer(api: string, callback: () => void, delay: number): void;
