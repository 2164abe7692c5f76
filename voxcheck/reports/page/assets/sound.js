// From an embedded file to something that plays, a waveform and a spectrogram.

const COLUMNS = 1000;
const FRAME = 256;
const FLOOR_DB = -90;

function soundBlob(sound) {
  const text = atob(byId(`data-sound-${sound.block}`).textContent);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
  return new Blob([bytes], { type: sound.type });
}

/** At its own rate, so that the top of a spectrogram is the top of the clip's band. */
async function decode(sound) {
  const context = new OfflineAudioContext(1, 1, sound.rate);
  return context.decodeAudioData(await soundBlob(sound).arrayBuffer());
}

/** The samples of one channel, or of their mean, from `start` to `end`. Before 0 is silence. */
function partOf(buffer, { channel, start = 0, end = buffer.duration }) {
  const first = Math.round(start * buffer.sampleRate);
  const part = new Float32Array(Math.max(1, Math.round(end * buffer.sampleRate) - first));
  const all = [...Array(buffer.numberOfChannels).keys()];
  const channels = all.includes(channel) ? [channel] : all;
  for (const samples of channels.map((number) => buffer.getChannelData(number))) {
    for (let n = 0; n < part.length; n++) part[n] += (samples[first + n] ?? 0) / channels.length;
  }
  return part;
}

/** Lanes of samples as the channels of a WAV file. */
function wavBlob(lanes, rate) {
  const frames = Math.max(...lanes.map((lane) => lane.length));
  const pcm = new Int16Array(frames * lanes.length);
  lanes.forEach((lane, number) => lane.forEach((sample, n) => {
    pcm[n * lanes.length + number] = Math.max(-32768, Math.min(32767, Math.round(sample * 32768)));
  }));
  const frameBytes = 2 * lanes.length;
  const format = new Uint32Array([16, 1 + (lanes.length << 16), rate, rate * frameBytes, frameBytes + (16 << 16)]);
  const size = (bytes) => new Uint32Array([bytes]);
  const parts = ["RIFF", size(36 + pcm.byteLength), "WAVEfmt ", format, "data", size(pcm.byteLength), pcm];
  return new Blob(parts, { type: "audio/wav" });
}

function drawWave(samples, length) {
  const canvas = el("canvas", { class: "wave", width: COLUMNS, height: 88 });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#8fbcff";
  for (let x = 0; x < COLUMNS; x++) {
    let [low, high] = [0, 0];
    const end = Math.min(samples.length, ((x + 1) * length) / COLUMNS);
    for (let n = Math.floor((x * length) / COLUMNS); n < end; n++) {
      low = Math.min(low, samples[n]);
      high = Math.max(high, samples[n]);
    }
    pen.fillRect(x, 44 - 43 * high, 1, Math.max(1, 43 * (high - low)));
  }
  return canvas;
}

function drawSpectrum(samples, length) {
  const bins = FRAME / 2;
  const canvas = el("canvas", { class: "spectrum", width: COLUMNS, height: bins });
  const image = new ImageData(COLUMNS, bins);
  for (let x = 0; x < COLUMNS; x++) {
    const power = spectrum(samples, Math.floor((x * length) / COLUMNS) - bins);
    for (let bin = 0; bin < bins; bin++) {
      const heat = Math.min(1, Math.max(0, (10 * Math.log10(power[bin] + 1e-20) - FLOOR_DB) / 70));
      const blue = 32 + 150 * Math.sin(Math.PI * heat) + 100 * heat ** 4;
      image.data.set([13 + 330 * heat, 16 + 230 * heat ** 2.2, blue, 255], 4 * ((bins - 1 - bin) * COLUMNS + x));
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

const COSINES = Float32Array.from({ length: FRAME }, (_, n) => Math.cos((2 * Math.PI * n) / FRAME));
const BIT_REVERSED = Array.from({ length: FRAME }, (_, n) =>
  parseInt([...n.toString(2).padStart(Math.log2(FRAME), "0")].reverse().join(""), 2));

/** The power in each bin of one Hann-windowed frame, by a radix-2 Fourier transform. */
function spectrum(samples, start) {
  const [real, imaginary] = [new Float32Array(FRAME), new Float32Array(FRAME)];
  for (let n = 0; n < FRAME; n++) {
    real[BIT_REVERSED[n]] = ((samples[start + n] ?? 0) * (1 - COSINES[n]) * 2) / FRAME;
  }
  for (let half = 1; half < FRAME; half *= 2) {
    for (let k = 0; k < half; k++) {
      const turn = (k * FRAME) / (2 * half);
      const [cos, sin] = [COSINES[turn], COSINES[(turn + FRAME / 4) % FRAME]];
      for (let a = k; a < FRAME; a += 2 * half) {
        const b = a + half;
        const re = real[b] * cos - imaginary[b] * sin;
        const im = real[b] * sin + imaginary[b] * cos;
        real[b] = real[a] - re;
        imaginary[b] = imaginary[a] - im;
        real[a] += re;
        imaginary[a] += im;
      }
    }
  }
  return real.map((re, n) => re * re + imaginary[n] * imaginary[n]);
}
