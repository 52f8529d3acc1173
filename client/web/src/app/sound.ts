// The game's few sounds, synthesised so that there is nothing to download.
import { settings } from "./settings";

type Note = readonly [hertz: number, startSeconds: number, lengthSeconds: number];

// prettier-ignore
const SOUNDS = {
  stone: [[880, 0, 0.04], [310, 0, 0.08]],
  attention: [[587, 0, 0.18], [784, 0.11, 0.3]],
  lowTime: [[988, 0, 0.1], [988, 0.16, 0.1]],
  end: [[392, 0, 0.4], [494, 0.12, 0.4], [587, 0.24, 0.6]],
} satisfies Record<string, Note[]>;

const VOLUME = 0.18;
const SILENCE = 0.001;

let audio: AudioContext | undefined;

/** WebKit starts audio only inside a gesture, and most sounds come long after the last one. */
export function enableSoundOnGesture(): void {
  function enable() {
    const isGesture = !("userActivation" in navigator) || navigator.userActivation.isActive;
    if (!settings.value.sound || !isGesture) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") void audio.resume();
  }
  for (const type of ["pointerup", "click", "keydown"]) addEventListener(type, enable);
}

export function playSound(name: keyof typeof SOUNDS): void {
  if (!settings.value.sound || !audio) return;
  // iOS interrupts it for a call, or when the screen locks.
  if (audio.state !== "running") void audio.resume();

  for (const [frequency, start, length] of SOUNDS[name]) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const envelope = new GainNode(audio);
    envelope.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(SILENCE, at + length);
    tone.connect(envelope).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
