// Putting the report to work. Its address says what is open, so a link or a reload finds it again.

const REPORT_TITLE = document.title;

/** The first release asked every task without dimensions for a `score`, and noted no variant. */
function upgraded(old, sheets) {
  const sheet = sheets.find(({ suite, task }) => suite === old.suite && task === old.task);
  if (!sheet) return old;
  const [first, ...others] = sheet.questions;
  const isSame = old.dimension === "score" && !others.length && first.answer === "score" && first.choices.map(([value]) => value).join("") === "12345";
  return { ...old, variant: sheet.formerVariants.get(old.item) ?? "", dimension: isSame ? first.name : old.dimension };
}

function setRating(on) {
  if (on === !byId("rating").hidden) return;
  pauseAll();
  for (const part of document.querySelectorAll(".judged")) part.hidden = on;
  byId("rating").hidden = !on;
  byId("rate").textContent = on ? "Report" : "Rate clips";
  byId("rate").href = on ? "#top" : "#rate";
  document.title = on ? "Rate clips" : REPORT_TITLE;
  if (on && !rating.store) {
    const sheets = run.tasks.map(sheetOf);
    startRating(new RatingStore({ run: run.id, chosenBy: "report" }, (old) => upgraded(old, sheets)), sheets, byId("task").value);
  }
}

/** Shows what an address names: the rating page, a case, a task's cases, or anything with an id. */
function follow(hash, { play = false } = {}) {
  const link = new URLSearchParams(hash.slice(1));
  setRating(link.has("rate") && cases.length > 0);
  const item = link.has("case") && linkedCase(link);
  byId("unknown").hidden = !link.has("case") || Boolean(item);
  if (item) {
    const node = reveal(item);
    if (play) node.playFault();
  } else if (link.has("case")) {
    byId("unknown").textContent = `This report has no case “${link.get("case")}” in ${link.get("task") ?? "that task"}. ` +
      "The link may be to another run, or the case did not fit in this page.";
    byId("cases").scrollIntoView();
  } else if (link.has("task")) {
    byId("task").value = link.get("task");
    byId("task").dispatchEvent(new Event("change"));
    byId("cases").scrollIntoView();
  } else if (byId(hash.slice(1))) {
    unfold(byId(hash.slice(1)));
  }
}

function unfold(target) {
  for (let node = target; node; node = node.parentElement) if (node.matches("details")) node.open = true;
  target.scrollIntoView();
}

function drawCharts(task) {
  const place = task.querySelector(".charts");
  if (task.open && !place.firstChild) place.append(...run.tasks[place.dataset.task].charts.map(drawExhibit));
}

startList();
for (const task of document.querySelectorAll("details.task")) {
  task.addEventListener("toggle", () => drawCharts(task));
  drawCharts(task);
}
// A run's own folder has a copy of its report, and the audit is at the top of the output folder.
if (location.pathname.endsWith(`/runs/${run.id}/report.html`)) {
  for (const link of document.querySelectorAll("a.audit-page")) link.href = "../../audit.html";
}
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { hash } = link;
  history.pushState(null, "", hash);
  follow(hash, { play: link.matches("[data-listen]") });
});
document.addEventListener("keydown", (event) => {
  if (!isTyping(event)) (byId("rating").hidden ? listKey : ratingKey)(event);
});
window.addEventListener("hashchange", () => follow(location.hash));
follow(location.hash);
