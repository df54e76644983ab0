// What the folder's corrections and the reviewer's own decisions say of each row.
const { sourceLanguage, language, folder, listed, corrections, fileStart, isServed, types } = JSON.parse(byId("data").textContent);
const pairOf = ({ source, target }) => `${source}\t${target}`;
// As the file will be read: pasted text often brings invisible marks, but joiners spell words.
const tidy = (text) => text.replace(/\s+/g, " ").replace(/(?![\u200c\u200d])[\p{Cc}\p{Cf}]/gu, "").trim().normalize();
const summary = (line) => (line ? `${line.action} ${line.type}`.trim() : "");

// From a `Correction` of corrections.py. In a file, a line that starts with # may be a comment.
function byPair(lines) {
  return new Map(lines.map(([written, target, action, type, newTarget, time, , spared]) => {
    const mayBeComment = written.startsWith("#") && !target.startsWith("#");
    const line = { source: written.replace(/^\\#/, "#"), target, action, type, newTarget, time, spared, mayBeComment };
    return [pairOf(line), line];
  }));
}

let inFolder = byPair(corrections);
let own = [];  // the lines decided in this browser that the folder is not known to hold
let rules = new Map();  // each pair's newest line, the newest last
let verdicts = new Map();
let sparedByEdits = new Map();  // for each edited name

// As `_verdicts` in correcting.py.
function mergeRules() {
  rules = new Map(inFolder);
  for (const line of own) {
    if (rules.get(pairOf(line))?.time > line.time) continue;
    rules.delete(pairOf(line));
    rules.set(pairOf(line), line);
  }
  [verdicts, sparedByEdits] = [new Map(), new Map()];
  for (const line of rules.values()) {
    const { source, action, type, newTarget, spared } = line;
    if (action !== "undo") verdicts.set(pairOf(line), { action, type, line });
    if (action !== "edit") continue;
    verdicts.set(pairOf({ source, target: newTarget }), { action: "keep", type, line });
    sparedByEdits.set(source, [...sparedByEdits.get(source) ?? [], ...spared]);
  }
  offerTypes();
  showTally();
}

const isDroppedByEdit = (entry) => !rules.has(pairOf(entry)) && sparedByEdits.get(entry.source)?.includes(entry.target) === false;
const verdictOf = (entry) => verdicts.get(pairOf(entry)) ?? verdicts.get(pairOf({ source: entry.source, target: "*" })) ??
  (isDroppedByEdit(entry) ? { action: "drop", type: "" } : null);
const actionOf = (entry) => verdictOf(entry)?.action ?? "";
const editOf = (entry) => (actionOf(entry) === "edit" ? verdictOf(entry).line.newTarget : "");
const typeOf = (entry) => verdictOf(entry)?.type || entry.type;

function lineFor({ source, target }, action) {
  const earlier = rules.get(pairOf({ source, target }));
  // Later than what it overrules, even if another reviewer's clock runs ahead.
  const known = [earlier, verdictOf({ source, target })?.line, own.at(-1)];
  const time = new Date(Math.max(Date.now(), ...known.map((line) => Date.parse(line?.time) + 1 || 0))).toISOString();
  return { source, target, action, type: "", newTarget: "", time, before: summary(earlier), spared: [] };
}

function decide(entry, action, type, newTarget) {
  readDecisions();
  const { source, count } = entry;
  const verdict = verdictOf(entry);
  // To drop a pair that a correction added is to take that correction back.
  if (action === "drop" && !count) action = "undo";
  if (action === "undo" && !verdict) return;
  const pair = (action === "undo" && verdict.line) || entry;
  const details = {};
  knownPairs.add(pairOf(entry));
  if (action === "keep" || action === "edit") details.type = type ?? (count ? verdict?.type ?? "" : typeOf(entry));
  if (action === "edit") {
    const others = entriesOf(new Set([source])).filter((other) => other !== entry && other.kept && !isDroppedByEdit(other));
    Object.assign(details, { newTarget, spared: others.map(({ target }) => target) });
    const opposed = rules.get(pairOf({ source, target: newTarget }));
    if (opposed?.action === "drop" || opposed?.action === "edit") addDecision(lineFor(opposed, "undo"));
  }
  // Second thoughts stay out of the file, where an undo would overrule another reviewer.
  const isWithdrawn = forgetUnsaved(pair) && action === "undo" && !rules.has(pairOf(pair));
  if (!isWithdrawn) addDecision({ ...lineFor(pair, action), ...details });
  showDecisions();
}
