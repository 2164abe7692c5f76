// A store's ratings as the CSV file that voxcheck.readers.rating_exports reads.

const EXPORT_FORMAT = 1;

function exportRows(store) {
  return [...store.named().values()].map((rating) => ({
    item: rating.item,
    rater: rating.rater,
    dimension: rating.dimension,
    score: rating.score,
    label: rating.label,
    chosen_by: store.chosenBy,
    suite: rating.suite,
    task: rating.task,
    variant: rating.variant,
    run: store.run,
    rated_audio: rating.fingerprint,
    rated_at: rating.at ? new Date(rating.at).toISOString() : "",
    voxcheck_format: EXPORT_FORMAT,
  }));
}

/** The apostrophe keeps a spreadsheet from running the cell. voxcheck reads past it. */
const csvCell = (value = "") =>
  known(value) ? value : `"${value.replace(/^(?='*[=+\-@\t\r])/, "'").replaceAll('"', '""')}"`;

/** Every task's ratings, in a file whose name says whose they are and of what. */
function saveRatings(store) {
  store.load();
  const rows = exportRows(store);
  if (!rows.length) return;
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(csvCell))];
  const text = `\ufeff${lines.map((cells) => cells.join(",")).join("\r\n")}\r\n`;
  const raters = [...new Set(rows.map((row) => row.rater))].join(" ").slice(0, 60);
  const name = ["ratings", raters, store.chosenBy, store.seed, store.run].join(" ").replace(/[^\p{L}\p{N}]+/gu, "-");
  el("a", { href: URL.createObjectURL(new Blob([text], { type: "text/csv" })), download: `${name}.csv` }).click();
  store.write("saved", Date.now());
}
