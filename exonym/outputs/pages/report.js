// Which rows the table shows, and in what order.
const PAGE = 100;
const filters = byId("filters").elements;
const headings = document.querySelectorAll("th[data-key]");
const collator = new Intl.Collator();
const parts = [];
let limit = PAGE;
let isLoading = true;
let allRead;
const knownPairs = new Set();  // so that a million rows are not searched at each decision

// A view of one row in its part's columns. Copying out half a million rows would take a second.
class Entry {
  wasDecided = null;
  constructor(part, place) { this.part = part; this.place = place; }
  get line() { return this.part.lines[this.place]; }  // each spelling, with a tab on either side
  get source() { return this.line.slice(1, this.line.indexOf("\t", 1)); }
  get target() { return this.line.split("\t", 3)[2]; }
  get forms() { return this.line.split("\t").slice(3).filter(Boolean); }
  get count() { return this.part.count[this.place]; }
  get score() { return this.part.score[this.place]; }
  get doubt() { return -Math.abs(Math.round(100 * this.score) - 50); }
  get type() { return this.part.values.type[this.part.type[this.place]]; }
  get kept() { return this.part.values.kept[this.part.kept[this.place]]; }
  get form() { return this.part.values.form[this.part.form[this.place]]; }
  get status() { return this.part.values.status[this.part.status[this.place]]; }
  get known() { return this.part.known[this.place]; }
  get sense() { return this.part.senses[this.place]; }
  get reason() { return this.part.values.reason[this.part.reason[this.place]]; }
}

async function readPart(packed) {
  const part = await unpack(packed);
  part.lines = part.text.split("\n");
  part.entries = part.count.map((_, place) => new Entry(part, place));
  return part;
}

const spellings = (part) => (part.spellings ??= fold(part.text).split("\n"));

// The page is in use meanwhile.
async function readRest() {
  if (document.readyState === "loading") await new Promise((done) => addEventListener("DOMContentLoaded", done));
  for (const packed of document.querySelectorAll(".packed-rest")) {
    parts.push(await readPart(packed));
    spellings(parts.at(-1));
  }
  isLoading = false;
  addUnmined();
  draw(true);
}

const entriesOf = (names) => parts.flatMap((part) => part.entries.filter((entry) => names.has(entry.source)));

// A row for each kept or edited pair that this run did not mine. Returns whether any is new.
function addUnmined() {
  const keeping = [...rules.values()].filter(({ action }) => action === "keep" || action === "edit")
    .filter((line) => !knownPairs.has(pairOf(line)));
  if (isLoading || !keeping.length) return false;
  for (const line of keeping) knownPairs.add(pairOf(line));
  const present = entriesOf(new Set(keeping.map(({ source }) => source)));
  const [names, pairs] = [new Set(present.map(({ source }) => source)), new Set(present.map(pairOf))];
  const unmined = keeping.filter((line) => !pairs.has(pairOf(line)) && (names.has(line.source) || !line.mayBeComment));
  const part = { text: unmined.map((line) => `\t${pairOf(line)}\t`).join("\n") };
  part.entries = unmined.map(({ source, target, type }, place) => ({
    part, place, source, target, count: 0, score: 1, doubt: -50, form: "seen", wasDecided: null,
    type: type || (present.find((entry) => entry.source === source)?.type ?? "MISC"),
  }));
  return unmined.length > 0 && parts.push(part) > 0;
}

function offerTypes() {
  const offered = [...filters.type.options].map(({ value }) => value);
  const given = new Set([...rules.values()].map(({ type }) => type));
  filters.type.append(...[...given].filter((type) => !offered.includes(type)).map((type) => make("option", {}, type)));
}

// After decisions came from another tab or from the folder.
function showOthersDecisions() {
  if (addUnmined()) draw(true);
  showDecisions();
}

// The entries that pass the filters: those that are the very name searched for, and the others.
function matching(keepsRows) {
  const query = fold(filters.search.value).trim();
  const whole = `\t${query}\t`;
  const [type, score, count] = [filters.type.value, Number(filters.score.value), Number(filters.count.value)];
  const onlyDecided = filters.decided.checked;
  const under = filters.under.checked || filters.doubtful.checked || onlyDecided;
  const ruled = new Set([...rules.values()].map(({ source }) => source));
  const found = { exact: [], others: [], hidden: 0 };
  for (const part of parts) {
    const texts = query && spellings(part);
    for (const entry of part.entries) {
      const action = ruled.size && ruled.has(entry.source) && actionOf(entry);
      if (type && (action ? typeOf(entry) : entry.type) !== type) continue;
      if (filters.status?.value && entry.status !== filters.status.value) continue;
      if (entry.count < count || (entry.score < score && action !== "keep" && action !== "edit")) continue;
      if (!keepsRows || entry.wasDecided === null) entry.wasDecided = Boolean(action);  // so that no row moves under the reviewer
      if (onlyDecided && !entry.wasDecided) continue;
      const text = query && (action === "edit" ? `${texts[entry.place]}${fold(editOf(entry))}\t` : texts[entry.place]);
      if (!text.includes(query)) continue;
      if (entry.kept || under || entry.wasDecided) found[query && text.includes(whole) ? "exact" : "others"].push(entry);
      else found.hidden++;
    }
  }
  return found;
}

function sortOrder() {
  const [key, direction] = filters.sort.value.split(" ");
  const isKnown = [...headings].some((heading) => heading.dataset.key === key);
  return isKnown ? { key, sign: direction === "up" ? 1 : -1 } : { key: filters.doubtful.checked ? "doubt" : "count", sign: -1 };
}

function comparison({ key, sign }) {
  if (key === "doubt") return (a, b) => a.wasDecided - b.wasDecided || b.doubt - a.doubt || b.count - a.count;
  if (key === "count" || key === "score") return (a, b) => sign * (a[key] - b[key]) || b.score - a.score;
  return (a, b) => sign * collator.compare(a[key], b[key]);
}

// Sorting half a million rows to show a hundred would take a second.
function firstOf(entries, compare) {
  let [best, last] = [[], null];
  for (const entry of entries) {
    if (last && compare(entry, last) >= 0) continue;
    if (best.push(entry) === 2 * limit) last = (best = best.sort(compare).slice(0, limit)).at(-1);
  }
  return best.sort(compare);
}

function draw(keepsRows = false) {
  const { exact, others, hidden } = matching(keepsRows);
  const order = sortOrder();
  const total = exact.length + others.length;
  const shown = [exact, others].flatMap((entries) => firstOf(entries, comparison(order))).slice(0, limit);
  const present = [...document.querySelectorAll(".entry")];
  if (keepsRows && present.every((element, i) => entryOf.get(element) === shown[i])) {
    byId("rows").append(...shown.slice(present.length).map(row));
  } else byId("rows").replaceChildren(...shown.map(row));
  byId("shown").textContent = isLoading ? `Loading all ${number(listed)} entries…` : `Showing ${number(shown.length)} of ${number(total)} entries` +
    (hidden ? `; ${number(hidden)} more under the threshold.` : ".") +
    (total ? " Click one for its evidence, or press K, D or E on it." : "");
  byId("more").hidden = total <= limit;
  for (const heading of headings) {
    heading.ariaSort = heading.dataset.key !== order.key ? "none" : order.sign > 0 ? "ascending" : "descending";
  }
}

async function start() {
  if (/\/runs\/[^/]+\/[^/]+$/.test(location.pathname)) byId("index").href = "../../../index.html";
  byId("charts").open = innerWidth > 700;
  readDecisions();
  if (isServed) await exchange();
  parts.push(await readPart(byId("packed-first")));
  filters.doubtful.addEventListener("input", () => { filters.sort.value = ""; });
  const refilter = followFilters(byId("filters"), () => { limit = PAGE; draw(); });
  for (const heading of headings) {
    heading.onclick = () => {
      const [key, order] = [heading.dataset.key, sortOrder()];
      const isUp = key === order.key ? order.sign < 0 : !heading.classList.contains("number");
      filters.sort.value = `${key} ${isUp ? "up" : "down"}`;
      refilter();
    };
  }
  byId("more").onclick = () => { limit += 5 * PAGE; draw(true); };
  byId("save").onclick = () => download(unsaved());
  byId("again").onclick = () => download(own);
  // Another tab may review the same report, also while this one waits behind Back.
  onstorage = onpageshow = () => { readDecisions(); showOthersDecisions(); };
  if (isServed) onfocus = exchange;
  allRead = readRest();
}
start();
