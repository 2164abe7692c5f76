// The run's cases: a short row for each, and details that are parsed in chunks.

const run = block("run");
const cases = block("rows").rows.map(([task, variant, id, outcome, cause, tags, blamed], index) => ({
  index,
  task: run.tasks[task],
  variant: run.tasks[task].variants[variant],
  ratedVariant: run.tasks[task].ratedVariants[variant],
  id,
  outcome,
  cause,
  tags: block("shared")[tags],
  blamed: Boolean(blamed),
}));

function detailOf({ index }) {
  const size = block("rows").chunk;
  return block(`details-${Math.floor(index / size)}`)?.[index % size];
}

function searchText(item) {
  if (item.text === undefined) {
    const detail = detailOf(item) ?? {};
    const words = turnsOf(detail).map((turn) => turn.text);
    const parts = [item.task.name, item.variant, item.id, item.cause, ...Object.values(item.tags), ...words, detail.answer];
    item.text = parts.map(asText).join("\n").toLowerCase();
  }
  return item.text;
}

const linkTo = (item) =>
  `#${new URLSearchParams({ task: item.task.name, variant: item.variant, case: item.id })}`;

function linkedCase(link) {
  const [task, variant, id] = ["task", "variant", "case"].map((key) => link.get(key));
  return cases.find((item) => item.id === id && item.task.name === task && item.variant === (variant ?? ""));
}

function rerunCommand(item, detail) {
  const quoted = (word) => (/^[\w=:./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`);
  const node = detail.node?.startsWith("::") ? item.task.name + detail.node : (detail.node ?? item.task.name);
  return ["pytest", node, ...run.flags].map(quoted).join(" ");
}

/** A task with the clips that this page can play, each once, in an order that tells nothing. */
function sheetOf(task) {
  const isHere = (part) => !part || !soundOf(part).absent;
  const clips = new Map();
  const formerVariants = new Map();
  for (const item of cases.filter((each) => each.task === task)) {
    const detail = detailOf(item);
    if (!detail || !(detail.sides ?? turnsOf(detail).map((turn) => turn.audio)).every(isHere)) continue;
    clips.set(JSON.stringify([item.id, item.ratedVariant]), { ...detail, id: item.id, variant: item.ratedVariant });
    // The first release offered the last variant of a case, and did not note which that was.
    formerVariants.set(item.id, item.ratedVariant);
  }
  const hash = (text) => [...text].reduce((sum, letter) => Math.imul(sum ^ letter.codePointAt(0), 2654435761) >>> 3, 7);
  const order = [...clips].map(([key, clip]) => [hash(key), clip]).sort(([one], [other]) => one - other);
  return { ...task, formerVariants, clips: order.map(([, clip]) => clip) };
}
