// The player of one clip, or of the sides of a call.

const ABSENT = {
  size: "Its audio did not fit in this page",
  long: "Its audio is too long for this page",
  gone: "Its audio is missing, or has changed since the run",
  unwanted: "Audio was left out of this report",
};

/** If it has audio, the element also has `audio`, `playFrom` and a promise of its `tracks`. */
function makePlayer(title, words, parts) {
  const heading = el("p", {}, el("b", {}, title), words && ` ${words}`);
  const absent = parts.map(soundOf).find((sound) => sound.absent);
  if (absent || !parts.length) {
    const why = absent && `${ABSENT[absent.absent]}${absent.file ? `: ${absent.file}` : "."}`;
    return el("div", { class: "player" }, el("div", {}, heading), why && el("small", {}, why));
  }
  const audio = el("audio", { controls: "", "aria-label": title, onplay: () => pauseAll(audio) });
  const player = el("div", { class: "player" }, el("div", {}, heading, audio));
  const tracks = decodeTracks(parts).then((decoded) => {
    // A browser seeks to the very sample only in uncompressed audio.
    audio.src = URL.createObjectURL(wavBlob(decoded.map((track) => track.samples), decoded[0].rate));
    return decoded;
  }, (error) => {
    audio.replaceWith(el("small", {}, `This browser cannot decode the audio: ${error.message}`));
    return [];
  });
  async function playFrom(time) {
    await tracks;
    if (!audio.isConnected) return;
    audio.currentTime = time;
    // Refused if the page has not been touched yet. The position is kept all the same.
    audio.play().catch(() => {});
  }
  return Object.assign(player, { audio, tracks, playFrom });
}

/** One for each of `parts`, or for each channel of a whole file. */
function tracksOf(parts) {
  const [{ start, channel }] = parts;
  if (parts.length > 1 || known(start) || known(channel)) return parts;
  return Array.from({ length: soundOf(parts[0]).channels ?? 1 }, (_, lane) => ({ ...parts[0], lane, channel: lane }));
}

function decodeTracks(parts) {
  // The sides of a call may be two files of different rates.
  const sounds = new Set(parts.map(soundOf));
  const rate = Math.max(...[...sounds].map((sound) => sound.rate));
  const files = new Map([...sounds].map((sound) => [sound, decode({ ...sound, rate })]));
  return Promise.all(tracksOf(parts).map(async (track) =>
    ({ ...track, rate, samples: partOf(await files.get(soundOf(track)), track) })));
}

function pauseAll(except) {
  for (const audio of document.querySelectorAll("audio")) if (audio !== except) audio.pause();
}

/** Plays one after another. Whoever then replays one of them hears it alone. */
function playInTurn(players) {
  const [first, ...rest] = players.filter((player) => player.audio);
  if (!first) return;
  first.audio.onended = () => {
    first.audio.onended = null;
    playInTurn(rest);
  };
  first.playFrom(0);
}

/** What there is to hear of a take: its call, or each of its turns. */
function piecesOf(take) {
  const turns = turnsOf(take);
  if (take.sides) {
    const words = turns.map((turn) => turn.text).filter(Boolean).join(" ");
    return [{ title: "Call", words, parts: take.sides.toSorted((one, other) => one.lane - other.lane) }];
  }
  return turns.map(({ role, text, audio }, n) => ({
    title: (turns.length > 1 ? `Turn ${n + 1}` : audio ? "Audio" : "Text") + (role ? `, ${role}` : ""),
    words: text,
    parts: audio ? [audio] : [],
  }));
}
