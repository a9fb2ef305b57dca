// The table's sounds, made from tones and noise. Times are in seconds.

import { prefs } from "../common/prefs.js";

/**
 * A tone, or with no `wave` a band of noise. It may slide from `hz` to `to`.
 * @typedef {{hz: number, to?: number, wave?: OscillatorType, at?: number, lasts: number,
 *   swell?: number, loud: number}} Note
 */

/**
 * @param {number[]} pitches
 * @param {number} apart
 * @param {Omit<Note, "hz">} note
 * @returns {Note[]}
 */
const run = (pitches, apart, note) =>
  pitches.map((hz, index) => ({ ...note, hz, at: (note.at ?? 0) + index * apart }));

/** @type {Record<string, Note[]>} */
const SOUNDS = {
  chime: run([659, 988], 0.11, { wave: "sine", lasts: 0.7, loud: 0.07 }),
  // Coins poured into a sack.
  heist: [
    ...run([784, 988, 1175, 1568], 0.06, { wave: "triangle", lasts: 0.4, loud: 0.09 }),
    ...run([3136, 2637, 3520, 3951], 0.05, { wave: "sine", at: 0.22, lasts: 0.25, loud: 0.03 }),
  ],
  // A low horn, and another that sours it.
  threat: [
    { hz: 196, wave: "sawtooth", lasts: 1.2, swell: 0.12, loud: 0.11 },
    { hz: 277, to: 262, wave: "sawtooth", at: 0.18, lasts: 1.1, swell: 0.12, loud: 0.1 },
  ],
  // A sword on a shield.
  block: [
    { hz: 3200, lasts: 0.08, loud: 0.3 },
    ...run([523, 1307, 2141, 3067], 0, { wave: "sine", lasts: 0.6, loud: 0.045 }),
  ],
  // A cage comes down on its chain.
  trap: [
    ...run([2400, 2100, 1800, 1500, 1200], 0.055, { lasts: 0.05, loud: 0.3 }),
    { hz: 220, to: 55, wave: "square", at: 0.3, lasts: 0.45, loud: 0.1 },
    { hz: 500, at: 0.3, lasts: 0.3, loud: 0.45 },
  ],
  // A snatch, and footsteps on tiptoe.
  robbery: [
    { hz: 500, to: 4000, lasts: 0.35, swell: 0.18, loud: 0.3 },
    ...run([659, 622, 587, 554, 440], 0.09, {
      wave: "triangle",
      at: 0.25,
      lasts: 0.16,
      loud: 0.14,
    }),
  ],
  loss: [
    { hz: 392, wave: "triangle", lasts: 0.35, loud: 0.12 },
    { hz: 370, to: 277, wave: "triangle", at: 0.22, lasts: 0.8, loud: 0.12 },
  ],
  // A clock strikes twice.
  lastRound: [392, 784, 941, 1568].flatMap((hz) =>
    run([hz, hz], 0.6, { wave: "sine", lasts: 1.6, loud: 22 / hz }),
  ),
  count: [{ hz: 1320, wave: "triangle", lasts: 0.12, loud: 0.08 }],
  victory: [
    ...run([392, 523, 659, 784, 659], 0.13, { wave: "sawtooth", lasts: 0.3, loud: 0.07 }),
    ...run([523, 659, 784, 1047], 0, { wave: "sawtooth", at: 0.68, lasts: 2, loud: 0.045 }),
  ],
  defeat: run([523, 440, 349, 262], 0.2, { wave: "triangle", lasts: 1.1, loud: 0.08 }),
};
const SILENT = 0.001;

/** @type {AudioContext | null} */
let audio = null;
let sounding = 0; // notes

/** A sound device that is left running costs battery, even in silence. */
function restIfSilent() {
  if (!sounding) audio?.suspend();
}

// Browsers allow sound and vibration only once the page has been touched. Opening the sound
// device is slow, so it comes after whatever the tap was for.
addEventListener("click", () => {
  audio ??= new AudioContext();
  audio.resume().then(restIfSilent);
});

/** @param {AudioContext} context @param {number} seconds */
function noise(context, seconds) {
  const { sampleRate } = context;
  const buffer = new AudioBuffer({ length: Math.ceil(seconds * sampleRate), sampleRate });
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  return new AudioBufferSourceNode(context, { buffer });
}

/** @param {AudioContext} context @param {Note} note */
function sound(context, { hz, to = hz, wave, at = 0, lasts, swell = 0.008, loud }) {
  const start = context.currentTime + at;
  const filter = new BiquadFilterNode(
    context,
    wave ? { type: "lowpass", frequency: Math.min(hz * 6, 8000) } : { type: "bandpass", Q: 2 },
  );
  const source = wave ? new OscillatorNode(context, { type: wave }) : noise(context, lasts);
  const { frequency } = source instanceof OscillatorNode ? source : filter;
  frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(to, start + lasts * 0.7);
  const volume = new GainNode(context, { gain: 0 });
  volume.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(loud, start + swell)
    .exponentialRampToValueAtTime(SILENT, start + lasts);
  source.connect(filter).connect(volume).connect(context.destination);
  source.start(start);
  source.stop(start + lasts);
  sounding++;
  source.onended = () => {
    sounding--;
    restIfSilent();
  };
}

/** Says whether sound is on. @param {string} name an event's `moment`, or another of SOUNDS */
export function play(name) {
  if (!prefs.sound || !audio) return false;
  audio.resume();
  for (const note of SOUNDS[name]) sound(audio, note);
  return true;
}

export const chime = () => play("chime") && navigator.vibrate?.(60);
