// Searching, filtering and moving through the cases. Only a page of them is in the document.

const PAGE = 50;
const MOST_TAG_VALUES = 40;
const nodes = new Map();
let matching = [];
let listed = 0;
let showsAll = false;

function nodeOf(item) {
  if (!nodes.has(item)) nodes.set(item, makeCase(item));
  return nodes.get(item);
}

/** The next page, or else the cases that were folded away. */
function showMore() {
  if (listed === matching.length && !showsAll) {
    showsAll = true;
    matching = [...matching, ...cases.filter((item) => !item.blamed)];
  }
  showPage();
}

function showPage() {
  byId("list").append(...matching.slice(listed, listed + PAGE).map(nodeOf));
  listed = Math.min(matching.length, listed + PAGE);
  const rest = showsAll ? 0 : cases.length - matching.length;
  byId("more").hidden = listed === matching.length && !rest;
  byId("more").textContent = listed < matching.length ? "Show more" : `Show ${counted(rest, "case")} that passed or are within limits`;
  const share = `${matching.length.toLocaleString("en")} of ${counted(cases.length, "case")}`;
  byId("count").textContent = showsAll ? `${share}.` : matching.length ? `${share} had a part in the verdict.` : "No case fails the run.";
}

/** With no filter, the list starts with only the cases that had a part in the failure. */
function applyFilters() {
  const [task, outcome, tag, value] = ["task", "outcome", "tag", "value"].map((id) => byId(id).value);
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  showsAll = Boolean(task || outcome || tag || words.length);
  matching = cases.filter((item) =>
    (showsAll || item.blamed) &&
    (!task || item.task.name === task) &&
    (!outcome || item.outcome === outcome) &&
    (!tag || (value ? asText(item.tags[tag]) === value : tag in item.tags)) &&
    words.every((word) => searchText(item).includes(word)));
  listed = 0;
  byId("list").replaceChildren();
  showPage();
}

/** Opens a case wherever it stands, at the top of the list if it is not on show. */
function reveal(item) {
  const node = nodeOf(item);
  if (!node.isConnected) byId("list").prepend(node);
  node.expand();
  node.firstChild.focus();
  node.scrollIntoView();
  return node;
}

/** The chosen task's columns that sort its cases into a few kinds. The others are for the search box. */
function tagColumns() {
  const task = byId("task").value;
  const own = cases.filter((item) => !task || item.task.name === task);
  const columns = new Map();
  for (const tags of new Set(own.map((item) => item.tags))) {
    for (const [column, value] of Object.entries(tags)) {
      if (!columns.has(column)) columns.set(column, new Set());
      if (typeof value !== "object" && columns.get(column).size <= MOST_TAG_VALUES) columns.get(column).add(asText(value));
    }
  }
  return new Map([...columns].filter(([, values]) => values.size > 1 && values.size <= MOST_TAG_VALUES));
}

function fillTagMenus() {
  const columns = tagColumns();
  const offer = (id, any, values) => {
    const chosen = byId(id).value;
    const sorted = [...values].sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
    refill(byId(id), option("", any), sorted.map((value) => option(value, value.slice(0, 60))));
    Object.assign(byId(id), { value: sorted.includes(chosen) ? chosen : "", hidden: !sorted.length });
  };
  offer("tag", "All tags", columns.keys());
  offer("value", "Any value", columns.get(byId("tag").value) ?? []);
}

function listKey(event) {
  const current = document.activeElement.closest(".case");
  if (event.key === "/") byId("search").focus();
  else if (event.key === "p") (current ?? byId("list").firstChild)?.playFault();
  else if (event.key === "k") current?.previousSibling?.firstChild.focus();
  else if (event.key === "j") {
    const next = () => (current ? current.nextSibling : byId("list").firstChild);
    if (!next()) showMore();
    next()?.firstChild.focus();
  } else return;
  event.preventDefault();
}

function startList() {
  refill(byId("task"), option("", "All tasks"), run.tasks.map((task) => option(task.name)));
  refill(byId("outcome"), option("", "All outcomes"), Object.keys(OUTCOMES).map((name) => option(name)));
  byId("search").addEventListener("input", applyFilters);
  for (const menu of byId("filters").querySelectorAll("select")) {
    menu.addEventListener("change", () => {
      fillTagMenus();
      applyFilters();
    });
  }
  byId("more").addEventListener("click", showMore);
  fillTagMenus();
  applyFilters();
}
