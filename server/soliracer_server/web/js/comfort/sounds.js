/** The table's sounds, made of noise and sine waves. */

const SILENT = 0.0001;
// A running context keeps the speaker awake, and drains a battery.
const REST_AFTER_MS = 10_000;

/** @type {AudioContext | null} */
let audio = null;
let restTimer = 0;

/**
 * Let a source sound, and die away.
 * @param {AudioScheduledSourceNode} source @param {AudioNode} output
 * @param {number} volume @param {number} lengthS @param {number} delayS
 */
function strike(source, output, volume, lengthS, delayS) {
  const { context } = source;
  const [level, at] = [new GainNode(context, { gain: SILENT }), context.currentTime + delayS];
  level.gain.setValueAtTime(SILENT, at);
  level.gain.exponentialRampToValueAtTime(volume, at + 0.004);
  level.gain.exponentialRampToValueAtTime(SILENT, at + lengthS);
  output.connect(level).connect(context.destination);
  source.start(at);
  source.stop(at + lengthS);
}

/** Card on cloth. @param {AudioContext} context @param {number} frequency @param {number} lengthS */
function brush(context, frequency, lengthS, delayS = 0) {
  const buffer = context.createBuffer(1, context.sampleRate * lengthS, context.sampleRate);
  const noise = buffer.getChannelData(0);
  noise.set(noise.map(() => Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency });
  strike(source, source.connect(filter), 0.35, lengthS, delayS);
}

/** @param {AudioContext} context @param {number[]} notes In semitones from the A of 440 Hz. @param {number} stepS */
function chime(context, notes, stepS = 0.1, lengthS = 0.3) {
  for (const [index, note] of notes.entries()) {
    const source = new OscillatorNode(context, { frequency: 440 * 2 ** (note / 12) });
    strike(source, source, 0.08, lengthS, index * stepS);
  }
}

/** @satisfies {Record<string, (context: AudioContext) => void>} */
const SOUNDS = {
  move: (context) => brush(context, 900, 0.07),
  draw: (context) => brush(context, 2400, 0.09),
  shuffle(context) {
    for (let card = 0; card < 7; card++) brush(context, 1500 + card * 150, 0.06, card * 0.045);
  },
  score(context) {
    brush(context, 1200, 0.05);
    chime(context, [10]);
  },
  refusal: (context) => chime(context, [-7, -10], 0.07, 0.12),
  hurry: (context) => chime(context, [15, 15], 0.18),
  win: (context) => chime(context, [3, 7, 10, 15, 19, 22, 27], 0.09, 0.7),
};

/** @typedef {keyof typeof SOUNDS} Sound */

/** @param {Sound} name */
export function playSound(name) {
  audio ??= new AudioContext();
  audio.resume();
  SOUNDS[name](audio);
  clearTimeout(restTimer);
  restTimer = setTimeout(() => audio?.suspend(), REST_AFTER_MS);
}
