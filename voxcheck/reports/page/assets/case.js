// One case in the list. Its players and evidence are made when it is opened.

const OUTCOMES = { miss: "✕ miss", unscored: "? unscored", hit: "✓ hit" };

function makeCase(item) {
  const summary = el(
    "summary",
    {},
    el("span", { class: "badge" }, OUTCOMES[item.outcome]),
    el("span", {}, el("b", {}, item.id), el("small", {}, `${item.task.name} ${item.variant}`)),
    el("span", {}, item.cause),
  );
  const node = el("details", { class: `case ${item.outcome}` }, summary);
  node.expand = () => {
    if (!node.querySelector(".detail")) node.append(makeDetail(item));
    node.open = true;
  };
  node.playFault = () => {
    node.expand();
    const mark = node.querySelector("button.mark");
    const player = mark?.closest(".player") ?? node.querySelector(".player:has(audio)");
    if (mark) mark.click();
    else player?.playFrom(0);
    player?.scrollIntoView({ block: "center" });
  };
  node.addEventListener("toggle", () => {
    if (node.open) node.expand();
    else for (const audio of node.querySelectorAll("audio")) audio.pause();
  });
  return node;
}

function makeDetail(item) {
  const detail = detailOf(item);
  const link = el("a", { href: linkTo(item) }, "Link");
  if (!detail) {
    return el("div", { class: "detail" }, el("p", {}, "Its details did not fit in this page. cases.jsonl has them. ", link));
  }
  const { reason, ...evidence } = detail.evidence ?? {};
  const command = rerunCommand(item, detail);
  const copy = button("Copy", () => navigator.clipboard?.writeText(command).catch(() => {}));
  return el(
    "div",
    { class: "detail" },
    detail.cause && el("p", {}, detail.cause),
    reason && el("p", {}, el("b", {}, "The judge's reason: "), asText(reason)),
    (detail.exhibits ?? []).map(drawExhibit),
    detail.takes ? sideBySide([{ ...detail, cause: item.cause }, ...detail.takes]) : makeTake(detail),
    folded("The agent's log", detail.log && el("pre", {}, detail.log)),
    table(item.tags),
    folded("The judge's reply", "answer" in detail && el("pre", {}, rawReply(detail.answer))),
    folded("Counts and evidence", table({ ...detail.values, ...evidence })),
    el("div", { class: "command" }, el("code", {}, command), copy, link),
  );
}

function makeTake(take) {
  const players = makePlayers(take);
  return [players, folded("Timeline", take.timeline && timeline(take.timeline, players.at(-1)))];
}

/** The takes of a flaky case, the worst first. */
function sideBySide(takes) {
  return el("div", { class: "takes" }, takes.map((take) => el(
    "div",
    { class: "take" },
    el("p", { class: take.cause ? "problem" : "" }, el("b", {}, OUTCOMES[take.cause ? "miss" : "hit"]), ` ${take.cause ?? ""}`),
    makeTake(take),
  )));
}

/** What happened in a live call. Each time plays the call from there. */
function timeline(events, player) {
  const rows = events.map(({ kind, start, text, data }) => [
    el("dt", {}, button(`▶ ${seconds(start)}`, () => player?.playFrom?.(start))),
    el("dd", {}, el("b", {}, kind.replaceAll("_", " ")), text && ` ${text}`, data && el("small", {}, ` ${asText(data)}`)),
  ]);
  return el("dl", { class: "timeline" }, rows);
}

function rawReply(answer) {
  const raw = typeof answer?.reply === "string" ? answer.reply : answer;
  return typeof raw === "string" ? raw : JSON.stringify(raw, null, 2);
}

function table(values) {
  const rows = Object.entries(values).map(([name, value]) => [el("dt", {}, name), el("dd", {}, asText(value))]);
  return rows.length > 0 && el("dl", {}, rows);
}

const folded = (title, content) => content && el("details", {}, el("summary", {}, title), content);
