// A person answers a task's questions about clips, without seeing what the judge said.
// A sheet is a task with its `questions` and its `clips`.

const rating = { store: null, sheets: [], sheet: null, at: 0, question: 0, players: [] };

const aboutClip = (sheet, clip, question) =>
  ({ suite: sheet.suite, task: sheet.task, variant: clip.variant, item: clip.id, dimension: question.name });

/** A function that gives the current rater's answer to a question about a clip, if there is one. */
function answers() {
  const { store } = rating;
  const [named, rater] = [store.named(), store.rater && store.nameOf(store.rater)];
  return (sheet, clip, question) => named.get(keyOf({ rater, ...aboutClip(sheet, clip, question) }))?.[question.answer];
}

function unrated(sheet, answer = answers()) {
  return sheet.clips.filter((clip) => sheet.questions.some((question) => answer(sheet, clip, question) === undefined));
}

function chooseSheet(sheet) {
  rating.sheet = sheet;
  goTo(Math.max(0, sheet.clips.indexOf(unrated(sheet)[0])));
}

function goTo(at) {
  const { sheet } = rating;
  rating.at = Math.max(0, Math.min(sheet.clips.length - 1, at));
  const clip = sheet.clips[rating.at];
  const answer = answers();
  rating.question = clip ? Math.max(0, sheet.questions.findIndex((each) => answer(sheet, clip, each) === undefined)) : 0;
  const reference = clip?.reference ? [{ title: "Reference", parts: [clip.reference] }] : [];
  rating.players = clip ? [...reference, ...piecesOf(clip)].map(({ title, words, parts }) => makePlayer(title, words, parts)) : [];
  for (const audio of byId("clip").querySelectorAll("audio")) URL.revokeObjectURL(audio.src);
  refill(
    byId("clip"),
    el("h3", {}, clip ? `Clip ${rating.at + 1} of ${sheet.clips.length}` : "This page has none of this task's audio."),
    clip?.role && el("small", {}, `Rate only the ${clip.role}.`),
    rating.players,
    table(clip?.notes),
  );
  showRatings();
}

/** Moves to a clip with all of it in view that fits, and plays it. */
function visitClip(at) {
  goTo(at);
  byId("sheet").scrollIntoView();
  playInTurn(rating.players);
}

/** The digit that gives each choice: its own value if all are small numbers, or else its place. */
function digitsOf({ choices }) {
  const own = choices.every(([value]) => /^(\d|10)$/.test(value));
  return choices.map(([value], n) => String(own ? value : n + (choices.length > 9 ? 0 : 1)));
}

function questionRow(question, number, given) {
  const digits = digitsOf(question);
  const choices = question.choices.map(([value, words], n) => button(
    question.answer === "label" ? [el("kbd", {}, digits[n]), ` ${words}`] : [el("b", {}, value), words && el("small", {}, words)],
    // The second click of a double click would land on the next clip.
    (event) => event.detail < 2 && give(number, value),
    { value, "aria-pressed": String(given === value) },
  ));
  return el(
    "div",
    { class: `question ${question.answer}`, role: "group", "aria-label": question.name, "aria-current": String(number === rating.question) },
    el("p", {}, el("b", {}, question.text), " ", question.answer === "score" && el("small", {}, question.name)),
    el("div", { class: "choices" }, choices),
  );
}

/** Everything that depends on the store, which another tab may have changed. */
function showRatings() {
  const { store, sheets, sheet } = rating;
  const [clip, answer] = [sheet.clips[rating.at], answers()];
  refill(byId("questions"), clip && sheet.questions.map((each, n) => questionRow(each, n, answer(sheet, clip, each))));

  const left = new Map(sheets.map((each) => [each, unrated(each, answer).length]));
  refill(byId("sheets"), sheets.map((each, n) =>
    option(n, `${each.task}: ${each.clips.length - left.get(each)} of ${each.clips.length} rated (${each.suite})`)));
  byId("sheets").value = sheets.indexOf(sheet);
  const next = sheets.find((each) => left.get(each));
  refill(byId("done"), clip && !left.get(sheet) && [
    el("b", {}, next ? "This task is done." : "All done. Save the file, and send it back."),
    next && button(`Go on to ${next.task}`, () => pickSheet(next)),
    button("Save CSV", save),
  ]);

  const count = store.named().size;
  byId("progress").textContent = counted(count, "rating") + (store.unsaved ? `, ${store.unsaved} not yet saved to a file` : "");
  byId("save").disabled = !count;
  byId("no-storage").hidden = !unstored.size;
  showRaters();
}

function showRaters() {
  const { store } = rating;
  if (document.activeElement !== byId("rater")) byId("rater").value = store.settings.get(`name of ${store.rater}`) ?? "";
  const ids = [...[...store.ratings.values()].map((each) => each.rater), store.rater].filter(Boolean);
  const raters = new Map(ids.map((id) => [store.nameOf(id), id]));
  raters.delete(store.rater && store.nameOf(store.rater));
  refill(byId("raters"), option("", "Change rater…"), [...raters].map(([name, id]) => option(id, name)), option("new", "Someone new"));
  byId("raters").hidden = !store.ratings.size;
}

/** A new run replaces a report, and the ratings of the last must stay within reach. */
function showOtherStores() {
  const rows = rating.store.others().map((other) => el("p", {},
    `${counted(other.named().size, "rating")} of run ${other.run}, ${other.seed === null ? "from its report" : `from its sample ${other.seed}`} `,
    button("Save CSV", () => saveRatings(other))));
  refill(byId("other-stores"), folded("Other ratings in this browser", rows.length > 0 && rows));
}

function give(number, value) {
  const { store, sheet, at } = rating;
  const [clip, question] = [sheet.clips[at], sheet.questions[number]];
  store.give({ ...aboutClip(sheet, clip, question), [question.answer]: value, fingerprint: clip.fingerprint });
  const answer = answers();
  const open = sheet.questions.findIndex((each) => answer(sheet, clip, each) === undefined);
  if (open >= 0 || number + 1 < sheet.questions.length) return askQuestion(open >= 0 ? open : number + 1);
  const [skipped] = unrated(sheet, answer);
  if (skipped) return visitClip(at + 1 < sheet.clips.length ? at + 1 : sheet.clips.indexOf(skipped));
  showRatings();
  byId("done").scrollIntoView({ block: "nearest" });
}

function askQuestion(number) {
  rating.question = Math.max(0, Math.min(rating.sheet.questions.length - 1, number));
  showRatings();
  byId("questions").children[rating.question]?.scrollIntoView({ block: "nearest" });
}

function pickSheet(sheet) {
  rating.store.write("sheet", sheet.name);
  chooseSheet(sheet);
}

function save() {
  saveRatings(rating.store);
  showRatings();
}

function ratingKey(event) {
  const { sheet, at, question } = rating;
  const asked = sheet.clips.length > 0 && sheet.questions[question];
  const choice = asked && asked.choices[digitsOf(asked).indexOf(event.key)];
  const action = choice ? () => give(question, choice[0]) : {
    p: () => playInTurn(rating.players),
    s: save,
    ArrowRight: () => visitClip(at + 1),
    ArrowLeft: () => visitClip(at - 1),
    ArrowDown: () => askQuestion(question + 1),
    ArrowUp: () => askQuestion(question - 1),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  // A key that is held down would rate clips that nobody has heard.
  if (!event.repeat) action();
}

/** `wanted` is the name of the sheet to open. By default it is the one that was last open. */
function startRating(store, sheets, wanted) {
  Object.assign(rating, { store, sheets });
  const on = (id, kind, action) => byId(id).addEventListener(kind, ({ target }) => action(target));
  on("rater", "input", ({ value }) => {
    store.rename(value.trim());
    showRatings();
  });
  on("rater", "change", (field) => field.blur());
  on("raters", "change", (menu) => {
    if (menu.value === "new") store.addRater();
    else store.write("rater", menu.value);
    menu.blur();
    chooseSheet(rating.sheet);
  });
  on("sheets", "change", (menu) => {
    menu.blur();
    pickSheet(sheets[menu.value]);
  });
  on("save", "click", save);
  on("previous", "click", () => visitClip(rating.at - 1));
  on("next", "click", () => visitClip(rating.at + 1));
  window.addEventListener("storage", () => {
    store.load();
    showRatings();
  });
  window.addEventListener("beforeunload", (event) => unstored.size && store.unsaved && event.preventDefault());
  showOtherStores();
  const named = (name) => sheets.find((sheet) => sheet.name === name);
  pickSheet(named(wanted) ?? named(store.settings.get("sheet")) ?? sheets.find((sheet) => sheet.clips.length) ?? sheets[0]);
}
