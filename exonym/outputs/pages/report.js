// Which rows the table shows, and in what order.
const PAGE = 100;
const filters = byId("filters").elements;
const headings = document.querySelectorAll("th[data-key]");
const collator = new Intl.Collator();
const parts = [];
let limit = PAGE;

// A view of one row in its part's columns. Copying out half a million rows would take a second.
class Entry {
  wasDecided = null;
  constructor(part, place) { this.part = part; this.place = place; }
  get line() { return this.part.lines[this.place]; }  // each spelling, with a tab on either side
  get source() { return this.line.slice(1, this.line.indexOf("\t", 1)); }
  get target() { return this.line.split("\t", 3)[2]; }
  get forms() { return this.line.split("\t").slice(3).filter(Boolean); }
  get count() { return this.part.count[this.place]; }
  get score() { return this.part.percent[this.place] / 100; }
  get doubt() { return -Math.abs(this.part.percent[this.place] - 50); }
  get type() { return this.part.values.type[this.part.type[this.place]]; }
  get kept() { return this.part.values.kept[this.part.kept[this.place]]; }
  get corrected() { return this.part.values.corrected[this.part.corrected[this.place]]; }
  get form() { return this.part.values.form[this.part.form[this.place]]; }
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
  draw(true);
}

// The entries that pass the filters: those that are the very name searched for, and the others.
function matching(keepsRows) {
  const query = fold(filters.search.value).trim();
  const whole = `\t${query}\t`;
  const [type, score, count] = [filters.type.value, Number(filters.score.value), Number(filters.count.value)];
  const onlyDecided = filters.decided.checked;
  const under = filters.under.checked || filters.doubtful.checked || onlyDecided;
  const ruled = new Set([...rules.keys()].map((pair) => pair.split("\t")[0]));
  const found = { exact: [], others: [], hidden: 0 };
  for (const part of parts) {
    const texts = query && spellings(part);
    for (const entry of part.entries) {
      if ((type && entry.type !== type) || entry.score < score || entry.count < count) continue;
      const action = ruled.size && ruled.has(entry.source) && actionOf(entry);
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
  const isLoading = parts.reduce((sum, part) => sum + part.entries.length, 0) < listed;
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
  byId("save").onclick = saveCorrections;
  byId("load").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => {
    const reader = new FileReader();  // unlike File.text, it knows a spreadsheet's UTF-16 by its BOM
    reader.onload = () => { loadCorrections(reader.result); draw(); };
    reader.readAsText(target.files[0]);
    target.value = "";
  };
  // Another tab may review the same report, also while this one waits behind Back.
  onstorage = onpageshow = () => { readDecisions(); showDecisions(); };
  await readRest();
}
start();
