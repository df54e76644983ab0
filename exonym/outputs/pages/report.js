// Which rows the table shows, and in what order.
const PAGE = 100;
const filters = byId("filters").elements;
const headings = document.querySelectorAll("th[data-key]");
const collator = new Intl.Collator();
let parts = [];
let limit = PAGE;

async function readPart(packed) {
  const columns = await unpack(packed);
  const { values } = columns;
  const part = { packedEvidence: packed.nextElementSibling };
  part.entries = columns.source.map((source, place) => ({
    part, place, source,
    wasDecided: false,
    target: columns.target[place],
    forms: columns.forms[place],
    count: columns.count[place],
    score: columns.percent[place] / 100,
    doubt: -Math.abs(columns.percent[place] - 50),
    type: values.type[columns.type[place]],
    kept: values.kept[columns.kept[place]],
    corrected: values.corrected[columns.corrected[place]],
    form: values.form[columns.form[place]],
    reason: values.reason[columns.reason[place]],
  }));
  return part;
}

// For each entry, its folded spellings with a tab on either side.
function spellings(part) {
  return (part.spellings ??= fold(part.entries.map((e) => `\t${e.source}\t${e.target}\t${e.forms}\t`).join("\n")).split("\n"));
}

function foldWhileIdle(next = 0) {
  if (next < parts.length) setTimeout(() => { spellings(parts[next]); foldWhileIdle(next + 1); });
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
      if (!keepsRows) entry.wasDecided = Boolean(action);  // so that no row moves under the reviewer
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
  if (!keepsRows) byId("rows").replaceChildren();
  const present = new Set([...document.querySelectorAll(".entry")].map((element) => entryOf.get(element)));
  byId("rows").append(...shown.filter((entry) => !present.has(entry)).map(row));
  byId("shown").textContent = `Showing ${number(shown.length)} of ${number(total)} entries` +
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
  parts = await Promise.all([...document.querySelectorAll(".packed-entries")].map(readPart));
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
  foldWhileIdle();
}
start();
