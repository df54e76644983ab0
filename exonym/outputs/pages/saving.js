// How decisions reach the language's folder: sent to `exonym review`, or downloaded as a new file.
const STORAGE_KEY = `exonym.decisions.2 ${location.pathname}`;
const FIRST_STORAGE_KEY = `exonym.decisions.1 ${location.pathname}`;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const unsaved = () => own.filter(({ isSaved }) => !isSaved);
let hasStorage = true;
let hasLostServer = false;
let exchanges = Promise.resolve();

function complain(message) {
  const isNew = message && message !== byId("problem").textContent;
  Object.assign(byId("problem"), { textContent: message, hidden: !message });
  if (isNew) byId("problem").scrollIntoView({ block: "center" });
}

function notify(message) {
  Object.assign(byId("notice"), { textContent: message, hidden: !message });
}

function showTally() {
  const [all, fresh] = [[...rules.values()].filter(({ action }) => action !== "undo").length, new Set(unsaved().map(pairOf)).size];
  byId("tally").textContent = counted(all, "correction") + (fresh ? `, ${counted(fresh, "change")} not saved` : "");
  Object.assign(byId("save"), { disabled: !fresh, hidden: isServed && !hasLostServer });
  byId("again").hidden = byId("save").hidden || own.length === unsaved().length;
}

// Earlier releases' pages kept a rule, or null, for each pair, and an edit as a drop and a keep.
function adoptEarlierDecisions() {
  const stored = JSON.parse(localStorage.getItem(FIRST_STORAGE_KEY));
  if (!stored) return;
  for (const [pair, { rule, overrides }] of stored) {
    const [[source, target], before] = [pair.split("\t"), summary(inFolder.get(pair))];
    if (overrides.trim() !== before) continue;
    const { action, type } = rule ?? { action: "undo", type: "" };
    own.push({ source, target, action, type, newTarget: "", time: new Date().toISOString(), before, spared: [], seen: before });
  }
  localStorage.setItem(STORAGE_KEY, JSON.stringify(own));
  localStorage.removeItem(FIRST_STORAGE_KEY);
}

// A saved line is forgotten once the folder is seen to hold it, or something that overrules it.
function isInFolder(line) {
  const held = inFolder.get(pairOf(line));
  return line.isSaved && (held?.time ? held.time >= line.time : summary(held) !== line.seen);
}

function readDecisions() {
  try {
    if (hasStorage) {
      own = JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? [];
      adoptEarlierDecisions();
      if (own.some(isInFolder)) storeDecisions(own.filter((line) => !isInFolder(line)));
    }
  } catch {
    // Storage is off; storeDecisions says so when there is something to lose.
  }
  mergeRules();
}

function storeDecisions(lines) {
  own = lines;
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(own));
  } catch {
    hasStorage = false;
    if (!isServed) complain("This browser cannot keep your decisions, so save them before you leave the page.");
  }
  mergeRules();
}

// Returns whether the pair had such a line. One that is on its way to the server stays.
function forgetUnsaved(pair) {
  const others = own.filter((line) => isServed || line.isSaved || pairOf(line) !== pairOf(pair));
  const hadOne = others.length < own.length;
  if (hadOne) storeDecisions(others);
  return hadOne;
}

function addDecision(line) {
  notify("");
  storeDecisions([...own, { ...line, seen: summary(inFolder.get(pairOf(line))) }]);
  if (isServed) exchange();
}

const cellsOf = ({ source, target, action, type, newTarget, time, before, spared }) =>
  [source.replace(/^#/, "\\#"), target, action, type, newTarget, time, before, ...spared];
const quoted = (cell) => (cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : cell);

function download(lines) {
  const rows = lines.map((line) => `${cellsOf(line).map(quoted).join("\t")}\n`);
  const stamp = new Date().toISOString().replace(/[-:]|\.\d+/g, "");
  const name = `corrections-${language}-${stamp}-${Math.random().toString(36).slice(2, 6)}.tsv`;
  const href = URL.createObjectURL(new Blob([fileStart, ...rows], { type: "text/tab-separated-values" }));
  make("a", { href, download: name }).click();
  storeDecisions(own.map((line) => ({ ...line, isSaved: true })));
  notify(`Put ${name} in the folder ${folder}, beside any earlier files.`);
}

// Sends the new decisions, and gets the folder's corrections as they now stand. One at a time.
function exchange() {
  return (exchanges = exchanges.then(async () => {
    const sent = unsaved();
    try {
      const response = await fetch("corrections", { method: "POST", body: JSON.stringify(sent.map(cellsOf)) });
      if (!response.ok) throw new Error(await response.text());
      const { lines, problem } = await response.json();
      const times = new Set(sent.map(({ time }) => time));
      hasLostServer = false;
      readDecisions();
      if (lines) inFolder = byPair(lines);
      storeDecisions(lines ? own.filter(({ time }) => !times.has(time))
        : own.map((line) => ({ ...line, isSaved: line.isSaved || times.has(line.time) })));
      complain(problem ? `Your decisions are saved, but another file must be mended: ${problem}` : "");
    } catch (error) {
      hasLostServer = true;
      showTally();
      const cause = error instanceof TypeError ? "exonym review does not answer." : error.message;
      complain(`New decisions cannot be written: ${cause} Save them as a file before you leave the page.`);
    }
    showOthersDecisions();
  }));
}

addEventListener("beforeunload", (event) => {
  if ((hasLostServer || !hasStorage) && unsaved().length) event.preventDefault();
});
