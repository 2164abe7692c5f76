// What is drawn under a player: a lane for each track, the judge's marks, and a live call's events.

const EVENT_ROWS = {
  script: ["say", "interrupt", "backchannel", "press", "wait", "hang_up"],
  flushes: ["flush"],
  tools: ["tool_call"],
};

function markText({ label, start, end }) {
  const until = known(end) && end > start ? ` to ${seconds(end)}` : "";
  return label.replaceAll("_", " ") + (known(start) ? `, ${seconds(start)}${until}` : "");
}

/** A player with its lanes. They have their full height before the audio is decoded, so nothing jumps. */
function drawnPlayer({ title, words, parts }, { marks = [], turns = [], events = [] } = {}) {
  const player = makePlayer(title, words, parts);
  const kind = (mark) => (mark.normal ? "normal" : "fault");
  if (!player.audio) return fill(player, {}, marks.map((mark) => el("p", { class: `mark ${kind(mark)}` }, markText(mark))));

  const tracks = tracksOf(parts);
  const lanes = tracks.map(({ lane, role }) => el(
    "div",
    { class: "lane" },
    turns.filter((turn) => turn.role === role).map((turn) => placed({ class: "spoken" }, turn)),
    marks.filter(({ channel }) => tracks.length === 1 || (channel ?? lane) === lane).map((mark) =>
      placed({ class: `region ${kind(mark)}${known(mark.start) ? "" : " whole"}`, title: mark.label }, mark)),
    (role || tracks.length > 1) && el("small", {}, role ?? `channel ${lane}`),
  ));
  const cursor = el("div", { class: "cursor", hidden: "" });
  const picture = el("div", { class: "lanes" }, lanes, eventRows(events), cursor);
  player.tracks.then((decoded) => decoded.length && drawTracks(player, picture, lanes, decoded));
  followPlaying(player.audio, cursor);
  const buttons = marks.map((mark) =>
    button(`▶ ${markText(mark)}`, () => player.playFrom(Math.max(0, mark.start ?? 0)), { class: `mark ${kind(mark)}` }));
  return fill(player, {}, [picture, buttons.length > 0 && el("div", { class: "buttons" }, buttons)]);
}

/** The style sheet places it, once the length of the audio is known. With no start it spans it all. */
function placed(attributes, { start, end }, ...children) {
  const style = known(start) ? `--start: ${Math.max(0, start)}; --end: ${end ?? start}` : null;
  return el("div", { ...attributes, style, "data-start": start }, children);
}

function eventRows(events) {
  return Object.entries(EVENT_ROWS).map(([name, kinds]) => {
    const own = events.filter((event) => kinds.includes(event.kind)).map((event) => {
      const words = event.text ?? event.kind.replaceAll("_", " ");
      return placed({ class: "event", title: `${seconds(event.start)}, ${event.kind}: ${words}` }, event, words);
    });
    return own.length > 0 && el("div", { class: `events ${name}` }, own);
  });
}

function drawTracks(player, picture, lanes, tracks) {
  const length = Math.max(...tracks.map((track) => track.samples.length));
  const [{ rate }] = tracks;
  tracks.forEach(({ samples }, n) => lanes[n].prepend(drawWave(samples, length), drawSpectrum(samples, length)));
  picture.style.setProperty("--seconds", length / rate);
  picture.append(el("small", { class: "end" }, `${seconds(length / rate)}, 0 to ${figure(rate / 2000)} kHz`));
  picture.addEventListener("click", ({ clientX, target }) => {
    const { left, width } = picture.getBoundingClientRect();
    // A normal event can be long, and a click inside it means that very place.
    const start = target.matches(".normal") ? undefined : target.dataset.start;
    player.playFrom(Math.max(0, start ?? (((clientX - left) / width) * length) / rate));
  });
}

function followPlaying(audio, cursor) {
  function follow() {
    cursor.hidden = false;
    cursor.style.setProperty("--start", audio.currentTime);
    if (!audio.paused) requestAnimationFrame(follow);
  }
  audio.addEventListener("seeked", follow);
  audio.addEventListener("play", follow);
}
