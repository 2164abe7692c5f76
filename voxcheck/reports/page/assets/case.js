// One case in the list. Its players and evidence are made when it is opened.

const OUTCOMES = { miss: "✕ miss", unscored: "? unscored", hit: "✓ hit" };

function makeCase(item) {
  const allowed = item.outcome !== "hit" && !item.blamed;
  const summary = el(
    "summary",
    {},
    el("span", {}, el("span", { class: "badge" }, allowed ? item.outcome : OUTCOMES[item.outcome]), allowed && el("small", {}, "within limits")),
    el("span", {}, el("b", {}, item.id), el("small", {}, `${item.task.name} ${item.variant}`)),
    el("span", {}, item.cause),
  );
  const node = el("details", { class: `case ${allowed ? "allowed" : item.outcome}` }, summary);
  node.expand = () => {
    if (!node.querySelector(".detail")) node.append(makeDetail(item));
    node.open = true;
  };
  node.playFault = () => {
    node.expand();
    const mark = node.querySelector("button.mark.fault");
    const player = mark?.closest(".player") ?? node.querySelector(".heard .player:has(audio)");
    if (mark) mark.click();
    else player?.playFrom(0);
    player?.scrollIntoView({ block: "nearest" });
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
  const others = Object.entries({ Reference: detail.reference, ...detail.clips }).filter(([, part]) => part);
  const command = el("code", {}, rerunCommand(item, detail));
  return el(
    "div",
    { class: "detail" },
    detail.cause && el("p", {}, detail.cause),
    gatedValues(detail),
    reason && reasons(asText(reason)),
    (detail.exhibits ?? []).map(drawExhibit),
    el("div", { class: "heard" },
      detail.takes ? sideBySide([{ ...detail, cause: item.cause }, ...detail.takes]) : makeTake(detail, detail.before)),
    others.map(([title, part]) => drawnPlayer({ title, parts: [part] })),
    folded("The agent's log", detail.log && el("pre", {}, detail.log)),
    table(item.tags),
    folded("The judge's reply", "answer" in detail && el("pre", {}, rawReply(detail.answer))),
    folded("Counts", table(detail.values)),
    folded("Evidence", table(evidence)),
    el("div", { class: "command" }, command, copyButton(command), link),
  );
}

/** This case's own figure for each metric that has a gate. */
function gatedValues({ gated, before }) {
  return gated && el("p", { class: "gated" }, Object.entries(gated).map(([name, value]) => {
    const was = before?.gated?.[name];
    return el("span", {}, `${name} `, el("b", {}, figure(value)), known(was) && el("small", {}, ` (${figure(was)} in ${before.name})`));
  }));
}

/** A rubric gives a line for each dimension, which begins with its name. */
function reasons(text) {
  const lines = text.split("\n").filter((line) => line.trim()).map((line) => {
    const [, name, rest] = line.match(/^(\w+:)( .*)/) ?? [];
    return el("li", {}, name ? [el("b", {}, name), rest] : line);
  });
  return el("div", { class: "reasons" }, el("small", {}, `The judge's reason${lines.length > 1 ? "s" : ""}`), el("ul", {}, lines));
}

function rawReply(answer) {
  const raw = typeof answer?.reply === "string" ? answer.reply : answer;
  return typeof raw === "string" ? raw : JSON.stringify(raw, null, 2);
}

function copyButton(source) {
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      copy.textContent = "Copied";
    } catch {
      // A page that is served without HTTPS has no clipboard.
      getSelection().selectAllChildren(source);
      copy.textContent = "Press Ctrl+C";
    }
    setTimeout(() => (copy.textContent = "Copy"), 3000);
  }, { "aria-live": "polite" });
  return copy;
}
