// The players of a case: its turns or its call, beside its baseline or its other takes.

/** With `before`, each piece that differs stands beside what it was. */
function makeTake(take, before) {
  const [pieces, former] = [piecesOf(take), before ? piecesOf(before) : []];
  const players = pieces.map((piece, n) => drawnPlayer(piece, annotations(take, n)));
  const rows = players.map((player, n) => {
    const old = former[n];
    const differs = old && (old.parts.length ? asText(old.parts) !== asText(pieces[n].parts) : old.words && old.words !== pieces[n].words);
    return differs ? pair(player, drawnPlayer({ ...old, title: `${pieces[n].title}, in ${before.name}` })) : player;
  });
  return [rows, take.timeline && timeline(take.timeline, players.at(-1))];
}

/** What is drawn on a take's piece number `n`. A call has all of it, on its own clock. */
function annotations(take, n) {
  const [turns, marks] = [turnsOf(take), take.marks ?? []];
  if (!take.sides) {
    const firstHeard = Math.max(0, turns.findIndex((turn) => turn.audio));
    return { marks: marks.filter((mark) => (mark.turn ?? firstHeard + 1) === n + 1) };
  }
  const onClock = marks.map((mark) => {
    const turn = turns[mark.turn - 1];
    if (!known(turn?.start)) return mark;
    const channel = take.sides.find((side) => side.role === turn.role)?.lane;
    const end = known(mark.end) ? turn.start + mark.end : turn.end;
    return { ...mark, channel, start: turn.start + (mark.start ?? 0), end };
  });
  return { marks: onClock, turns: turns.filter((turn) => known(turn.start)), events: take.timeline };
}

function pair(now, before) {
  const both = now.audio && before.audio && button("▶ Before, then now", () => playInTurn([before, now]));
  return el("div", { class: "pair" }, el("div", { class: "columns" }, now, before), both);
}

/** The takes of a flaky case, the worst first. */
function sideBySide(takes) {
  return el("div", { class: "columns" }, takes.map((take) => el(
    "div",
    { class: "take" },
    el("p", {}, el("b", {}, OUTCOMES[take.cause ? "miss" : "hit"]), ` ${take.cause ?? ""}`),
    makeTake(take),
  )));
}

/** What happened in a live call. Each time plays the call from there. */
function timeline(events, player) {
  const rows = events.map(({ kind, start, text, data }) => [
    el("dt", {}, button(`▶ ${seconds(start)}`, () => player?.playFrom?.(start))),
    el("dd", {}, el("b", {}, kind.replaceAll("_", " ")), text && ` ${text}`, data && el("small", {}, ` ${asText(data)}`)),
  ]);
  return el("details", { open: "" }, el("summary", {}, "Timeline"), el("dl", { class: "timeline" }, rows));
}
