// The reviewer's decisions, which this browser keeps, over the corrections that the run read.
const { language, listed, corrections, unmined, types } = JSON.parse(byId("data").textContent);
const STORAGE_KEY = `exonym.decisions.1 ${location.pathname}`;
const pairOf = (source, target) => `${source}\t${target}`;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
// As the file will be read: pasted text often brings invisible marks, but joiners spell words.
const tidy = (text) => text.replace(/\s+/g, " ").replace(/(?![\u200c\u200d])[\p{Cc}\p{Cf}]/gu, "").trim().normalize();

// A rule's `written` is its source in the file, where a line that starts with # may be a comment.
function ruleOf([written, target, action, type]) {
  return [pairOf(written.replace(/^\\#/, "#"), target), { written, action, type }];
}
const earlier = new Map(corrections.map(ruleOf));
const summary = (rule) => (rule ? `${rule.action} ${rule.type}` : "");
let decisions = new Map();  // by pair: the `rule` or null for none, and the earlier one that it `overrides`
let rules = new Map();

function complain(message) {
  Object.assign(byId("problem"), { textContent: message, hidden: !message });
  if (message) byId("problem").scrollIntoView({ block: "center" });
}

function notify(message) {
  Object.assign(byId("notice"), { textContent: message, hidden: !message });
}

function readDecisions() {
  try {
    // Once a run has read another correction for a pair, the file has the last word.
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? [];
    decisions = new Map(stored.filter(([pair, { overrides }]) => overrides === summary(earlier.get(pair))));
    if (decisions.size < stored.length) storeDecisions();
  } catch {
    // Storage is off; storeDecisions says so when there is something to lose.
  }
  mergeRules();
}

function storeDecisions() {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify([...decisions]));
  } catch {
    if (byId("problem").hidden) complain("This browser cannot keep your decisions, so save them before you leave the page.");
  }
}

function mergeRules() {
  rules = new Map(earlier);
  for (const [pair, { rule }] of decisions) {
    if (rule) rules.set(pair, rule);
    else rules.delete(pair);
  }
  const edits = [...decisions.values()].filter(({ rule }) => rule?.edit).length;  // each is two rules
  byId("tally").textContent = counted(rules.size - edits, "correction") + (earlier.size && decisions.size ? ", with earlier ones" : "");
  byId("save").disabled = !rules.size && !decisions.size;
}

function setRules(changes) {
  notify("");
  for (const [pair, rule] of changes) {
    const overrides = summary(earlier.get(pair));
    if (summary(rule) === overrides && !rule?.edit) decisions.delete(pair);
    else decisions.set(pair, { rule, overrides });
  }
  storeDecisions();
  mergeRules();
}

const ruleFor = ({ source, target }) => rules.get(pairOf(source, target));
const editOf = (entry) => {
  const target = ruleFor(entry)?.edit;
  return target && ruleFor({ source: entry.source, target })?.action === "keep" ? target : "";
};
const actionOf = (entry) => (editOf(entry) ? "edit" : (ruleFor(entry) ?? rules.get(pairOf(entry.source, "*")))?.action ?? "");

// With no `action`, the row's decision is undone. An edit drops the old target and keeps the new.
function decide(entry, action, target = entry.target, type = ruleFor(entry)?.type ?? "") {
  const [own, other] = [entry.target, target].map((text) => pairOf(entry.source, text));
  const written = entry.source.replace(/^#/, "\\#");
  if (editOf(entry)) setRules([[pairOf(entry.source, editOf(entry)), ruleFor(entry).displaced]]);
  if (own === other) setRules([[own, action ? { written, action, type } : null]]);
  else setRules([
    [own, { written, action: "drop", type: "", edit: target, displaced: rules.get(other) ?? null }],
    [other, { written, action, type }],
  ]);
}

const quoted = (cell) => (cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : cell);
const unquoted = (cell) => (/^"([^"]|"")*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell);

function saveCorrections() {
  // To drop a pair that a correction added is to take that correction back.
  const added = new Set(unmined.map((pair) => pairOf(...pair)));
  const pairs = [...rules.keys()].filter((pair) => !added.has(pair) || rules.get(pair).action === "keep");
  const rows = pairs.sort().map((pair) => {
    const { written, action, type } = rules.get(pair);
    return [written, pair.split("\t")[1], action, type].map(quoted).join("\t");
  });
  const text = ["source\ttarget\taction\ttype", ...rows, ""].join("\n");
  const href = URL.createObjectURL(new Blob([text], { type: "text/tab-separated-values" }));
  make("a", { href, download: "corrections.tsv" }).click();
  notify(`Put the saved file in the folder en-${language}, as corrections.tsv. ` +
    "If the one there has changed since this page was made, load it and save again.");
}

// A page cannot read the file beside it, which may have changed since the run.
function loadCorrections(text) {
  const loaded = new Map();
  notify("");
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const [source, target = "", action = "", type = ""] = line.split("\t").map((cell) => tidy(unquoted(cell.trim())));
    const isRule = source && target && (target === "*" ? /^drop$/i : /^(keep|drop)$/i).test(action);
    if (!line.trim() || /^#(\s|#|$)/.test(source) || (!isRule && source.toLowerCase() === "source")) continue;
    if (isRule && !line.includes("\ufffd")) {
      loaded.set(...ruleOf([source, target, action.toLowerCase(), types.find((own) => own === type.toUpperCase()) ?? type]));
    } else if (!source.startsWith("#")) {
      return complain(`Nothing was loaded. Line ${number(index + 1)} is not a source, a target, and keep or drop, in UTF-8 with tabs between.`);
    }
  }
  complain("");
  setRules([...loaded].filter(([pair]) => !decisions.has(pair)));
  const overruled = [...loaded].filter(([pair, rule]) => summary(rule) !== summary(rules.get(pair)));
  notify(`Loaded ${counted(loaded.size, "correction")}.` +
    (overruled.length ? ` This page keeps its own decision on ${counted(overruled.length, "pair")}.` : ""));
}
