// Ratings in the browser's storage. Each is an entry of its own, so no tab overwrites another's.

const STORE_FORMAT = 1;
const RATING_KEY = ["rater", "suite", "task", "variant", "item", "dimension"];
/** What the browser would not store. It lasts as long as the tab. */
const unstored = new Map();

function storedEntries() {
  let entries = [];
  try {
    entries = Object.entries(localStorage);
  } catch {
    // Some browsers give a local file no storage.
  }
  return [...new Map([...entries, ...unstored])].filter(([key]) => key.startsWith("voxcheck"));
}

function parsedOr(text, otherwise) {
  try {
    return JSON.parse(text) ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * The ratings of one run, made in one way: in its report, or on a page drawn with some seed.
 * A rating belongs to a rater's id, so a name can be corrected at any time.
 */
class RatingStore {
  /** `upgrade` completes a rating that the first release stored. */
  constructor({ run, chosenBy, seed = null }, upgrade = (rating) => rating) {
    Object.assign(this, { run, chosenBy, seed, upgrade });
    this.prefix = `voxcheck:${JSON.stringify([STORE_FORMAT, run, chosenBy, seed])}\n`;
    this.load();
  }

  /** Every other store that this browser holds ratings in. */
  others() {
    const scopes = storedEntries().map(([key]) =>
      key.startsWith("voxcheck ") ? JSON.stringify([STORE_FORMAT, key.slice(9), "report", null]) : key.slice(9).split("\n")[0]);
    return [...new Set(scopes)]
      .map((scope) => parsedOr(scope, []))
      .filter(([format]) => format === STORE_FORMAT)
      .map(([, run, chosenBy, seed]) => new RatingStore({ run, chosenBy, seed }))
      .filter((store) => store.prefix !== this.prefix && store.ratings.size);
  }

  load() {
    const entries = storedEntries();
    this.settings = new Map();
    this.ratings = new Map();
    if (this.chosenBy === "report") this.loadFirstRelease(new Map(entries).get(`voxcheck ${this.run}`));
    for (const [key, text] of entries.filter(([each]) => each.startsWith(this.prefix))) {
      const [name, value] = [key.slice(this.prefix.length), parsedOr(text)];
      if (value !== undefined) (name.startsWith("[") ? this.ratings : this.settings).set(name, value);
    }
  }

  /** It kept all of a run's scores in one entry, under their raters' names. That entry is left as it is. */
  loadFirstRelease(text) {
    const { rater: current, scores = {} } = parsedOr(text, {});
    const add = (name) => {
      this.settings.set(`name of old ${name}`, name);
      return `old ${name}`;
    };
    if (current !== undefined) this.settings.set("rater", add(current));
    for (const [key, score] of Object.entries(scores)) {
      const [name, whole, item, dimension] = JSON.parse(key);
      const [, suite, task] = whole.match(/(.*)::(.*)/s);
      const rating = this.upgrade({ rater: add(name), suite, task, variant: "", item, dimension, score, at: 0 });
      this.ratings.set(keyOf(rating), rating);
    }
  }

  write(name, value) {
    try {
      localStorage.setItem(this.prefix + name, JSON.stringify(value));
      unstored.delete(this.prefix + name);
    } catch {
      unstored.set(this.prefix + name, JSON.stringify(value));
    }
    this.load();
  }

  /** The current rater's id. It is read afresh, since another tab may have just made one. */
  claimRater() {
    this.load();
    if (!this.rater) this.addRater();
    return this.rater;
  }

  addRater() {
    this.write("rater", crypto.getRandomValues(new Uint32Array(1))[0].toString(36));
  }

  get rater() {
    return this.settings.get("rater");
  }

  /** As an export has it. Two people who give no name must not become one. */
  nameOf(rater) {
    return this.settings.get(`name of ${rater}`) || (rater.startsWith("old ") ? "listener" : `listener-${rater}`);
  }

  /** Raters of the same name are one person, which mends ratings that a slip had split. */
  rename(name) {
    this.write(`name of ${this.claimRater()}`, name);
  }

  give(rating) {
    const whole = { ...rating, rater: this.claimRater(), at: Date.now() };
    this.write(keyOf(whole), whole);
  }

  /** Each rater's latest answer to each question, under the rater's name. */
  named() {
    const byTime = [...this.ratings.values()].sort((one, other) => one.at - other.at);
    const named = byTime.map((rating) => ({ ...rating, rater: this.nameOf(rating.rater) }));
    return new Map(named.map((rating) => [keyOf(rating), rating]));
  }

  /** How many ratings were given since a file was last saved. */
  get unsaved() {
    const saved = this.settings.get("saved") ?? -1;
    return [...this.named().values()].filter((rating) => rating.at > saved).length;
  }
}

const keyOf = (rating) => JSON.stringify(RATING_KEY.map((part) => rating[part]));
