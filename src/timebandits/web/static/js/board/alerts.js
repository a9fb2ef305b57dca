// Telling a player who is looking elsewhere that it is their move.

import { prefs } from "../common/prefs.js";
import { isMyMove, onChange, screen } from "./state.js";

const CHIME_HZ = [659, 988];
/** @type {AudioContext | null} */
let audio = null;
let wasMyMove = false;

// Browsers allow sound and vibration only once the page has been touched. Opening the sound
// device is slow, so it comes after whatever the tap was for.
addEventListener("click", () => {
  audio ??= new AudioContext();
  audio.resume();
});

export function chime() {
  if (!prefs.sound || !audio) return;
  navigator.vibrate?.(60);
  for (const [index, frequency] of CHIME_HZ.entries()) {
    const start = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.07, start, 0.005).setTargetAtTime(0, start + 0.03, 0.12);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1);
  }
}

onChange(() => {
  const myMove = screen() === "board" && isMyMove();
  document.title = myMove ? "Your move · Time Bandits" : "Time Bandits";
  if (myMove && !wasMyMove) chime();
  wasMyMove = myMove;
});
