// A person scores clips without seeing what the judge said, and saves a table of ratings.

const SAVED = `voxcheck ${run.id}`;
const rating = { rater: "", task: null, items: [], at: 0, question: 0, scores: {}, ...remembered() };

function remembered() {
  try {
    return JSON.parse(localStorage.getItem(SAVED));
  } catch {
    return null; // some browsers give a local file no storage
  }
}

function remember() {
  try {
    localStorage.setItem(SAVED, JSON.stringify({ rater: rating.rater, scores: rating.scores }));
  } catch {
    window.onbeforeunload = (event) => event.preventDefault();
  }
}

const scoreKey = (item, question) => JSON.stringify([rating.rater, rating.task.name, item.id, question.name]);

/** Each of the task's cases that can be heard or read here, once, in an order that tells nothing. */
function chooseTask(task) {
  const present = (part) => !part || !block("sounds")[part.sound].absent;
  const playable = (detail) => detail && (detail.sides ?? turnsOf(detail.turns).map((turn) => turn.audio)).every(present);
  const own = cases.filter((item) => item.task === task && playable(detailOf(item)));
  const hash = (text) => [...text].reduce((sum, letter) => Math.imul(sum ^ letter.codePointAt(0), 2654435761) >>> 3, 7);
  const items = [...new Map(own.map((item) => [item.id, item])).values()];
  Object.assign(rating, { task, items: items.sort((one, other) => hash(one.id) - hash(other.id)) });
  const unrated = items.findIndex((item) => task.questions.some((q) => !(scoreKey(item, q) in rating.scores)));
  goTo(Math.max(0, unrated));
}

function goTo(at) {
  rating.at = Math.max(0, Math.min(rating.items.length - 1, at));
  rating.question = 0;
  const item = rating.items[rating.at];
  byId("clip").replaceChildren(
    el("h3", {}, item ? `Clip ${rating.at + 1} of ${rating.items.length}` : "This page has none of this task's audio."),
    ...(item ? makePlayers(detailOf(item), { blind: true }) : []),
  );
  showQuestions();
}

/** Whole numbers where the digit keys can give them, and otherwise eleven even steps. */
function choices({ low, high }) {
  const steps = high - low <= 10 && high - low > 1 ? high - low : 10;
  return Array.from({ length: steps + 1 }, (_, n) => Number((low + (n * (high - low)) / steps).toFixed(6)));
}

function showQuestions() {
  const item = rating.items[rating.at];
  const rows = (item ? rating.task.questions : []).map((question, number) => el(
    "div",
    { class: "question", role: "group", "aria-label": question.name, "aria-current": String(number === rating.question) },
    el("span", {}, el("b", {}, question.name), el("small", {}, question.about ?? "1 is bad, 5 is excellent")),
    choices(question).map((score) => button(score, () => give(number, score), {
      "aria-pressed": String(rating.scores[scoreKey(item, question)] === score),
    })),
  ));
  byId("questions").replaceChildren(...rows);
  byId("progress").textContent = `${ratingRows().length} ratings`;
}

function give(number, score) {
  const { questions } = rating.task;
  rating.scores[scoreKey(rating.items[rating.at], questions[number])] = score;
  remember();
  if (number + 1 < questions.length || rating.at + 1 === rating.items.length) {
    rating.question = Math.min(number + 1, questions.length - 1);
    showQuestions();
  } else {
    goTo(rating.at + 1);
    playAll();
  }
}

function playAll() {
  const players = [...byId("clip").querySelectorAll(".player:has(audio)")];
  players.forEach((player, n) => (player.querySelector("audio").onended = () => players[n + 1]?.playFrom(0)));
  players[0]?.playFrom(0);
}

const ratingRows = () => Object.entries(rating.scores)
  .map(([key, score]) => [...JSON.parse(key), score])
  .filter(([, task]) => task === rating.task.name)
  .map(([rater, , id, question, score]) => [id, rater || "listener", question, score]);

function saveRatings() {
  // The apostrophe keeps a spreadsheet from running the cell. voxcheck reads past it.
  const cell = (value) =>
    known(value) ? value : `"${value.replace(/^(?='*[=+\-@\t\r])/, "'").replaceAll('"', '""')}"`;
  // The page offers the clips whose audio was kept, which are no random sample.
  const rows = ratingRows().map((row) => [...row, "report"].map(cell).join(","));
  const lines = ["item,rater,dimension,score,chosen_by", ...rows];
  const href = URL.createObjectURL(new Blob([`\ufeff${lines.join("\r\n")}\r\n`], { type: "text/csv" }));
  el("a", { href, download: "ratings.csv" }).click();
}

function ratingKey(event) {
  const question = rating.items.length && rating.task.questions[rating.question];
  const move = (step) => {
    rating.question = Math.max(0, Math.min(rating.task.questions.length - 1, rating.question + step));
    showQuestions();
  };
  const action = {
    p: playAll,
    s: saveRatings,
    ArrowRight: () => goTo(rating.at + 1),
    ArrowLeft: () => goTo(rating.at - 1),
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
  }[event.key];
  if (action) action();
  else if (question && /^\d$/.test(event.key)) {
    const offered = choices(question);
    const score = offered.length === 11 ? offered[event.key] : offered.find((each) => each === Number(event.key));
    if (known(score)) give(rating.question, score);
  } else return;
  event.preventDefault();
}

function startRating() {
  const rater = el("input", { id: "rater", placeholder: "Your name", "aria-label": "Rater", value: rating.rater });
  rater.addEventListener("change", () => {
    // What was scored before a name was given is that person's.
    const scores = Object.entries(rating.scores).map(([key, score]) => {
      const [name, ...rest] = JSON.parse(key);
      return [JSON.stringify([name || rater.value.trim(), ...rest]), score];
    });
    Object.assign(rating, { rater: rater.value.trim(), scores: Object.fromEntries(scores) });
    remember();
    rater.blur();
    showQuestions();
  });
  const task = el("select", { "aria-label": "Task to rate" }, run.tasks.map(({ name }) => el("option", {}, name)));
  task.addEventListener("change", () => {
    task.blur();
    chooseTask(run.tasks[task.selectedIndex]);
  });
  const key = (name) => el("kbd", {}, name);
  byId("rating").append(
    el("h2", {}, "Rate clips"),
    el("div", { class: "buttons" }, rater, task, button("Save CSV", saveRatings, { id: "save" }), el("span", { id: "progress", role: "status" })),
    el("p", {}, el("small", {}, "The judge's answers, the ids and the order are hidden. ", el("span", { class: "keys" },
      key("1"), "…", key("5"), " score, ", key("p"), " plays, ", key("←"), " ", key("→"), " clips, ", key("↑"), " ", key("↓"), " questions, ", key("s"), " saves"))),
    el("div", { class: "sheet" }, el("div", { id: "clip" }), el("div", { id: "questions" }),
      el("div", { class: "buttons" }, button("← Previous", () => goTo(rating.at - 1)), button("Next →", () => goTo(rating.at + 1)))),
  );
  task.selectedIndex = Math.max(0, byId("task").selectedIndex - 1);
  chooseTask(run.tasks[task.selectedIndex]);
}
