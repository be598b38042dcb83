/** The stages of updating the rendering, in order. The frame callbacks run between event and resize. */
export const stages: Record<'animation' | 'event' | 'resize' | 'paint', number>;
/** Calls back when the rendering next reaches a stage, and asks for a frame if need be. */
export function atStage(stage: number, api: string, callback: () => void): void;
export function requestAnimationFrame(callback: unknown): number;
export function cancelAnimationFrame(id: number): void;
