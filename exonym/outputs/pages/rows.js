// One row of the table: its cells, its evidence, its editor and its keys.
const foreign = (text, className = "") => make("bdi", { lang: language, className }, text);
const meaning = (term) => byId(term)?.textContent ?? "";
const wide = (className, ...children) => make("tr", { className }, make("td", { colSpan: 6 }, ...children));
const entryOf = new WeakMap();

function sentence([before, name, after], lang) {
  const dir = direction(before + name + after, lang);
  return make("div", { lang, dir }, before, make("mark", {}, name), after);
}

async function evidence({ part, place, target, forms, count }) {
  if (!count) return [make("p", {}, "Not seen in the corpus.")];
  const found = part === parts[0] ? (await (part.evidence ??= unpack(byId("packed-evidence"))))[place] : null;
  const seen = found?.variants.map(([text, count]) => [foreign(text), ` ×${count}`]) ??
    (forms.length ? forms : [target]).map((text) => [foreign(text)]);
  const variants = make("p", {}, "Seen as ",
    ...seen.flatMap((nodes, i) => [i ? ", " : "", ...nodes]));
  if (!found) {
    return [variants, make("p", { className: "faint" }, "The page holds sentences for the commonest and the most doubtful rows. ",
      make("code", {}, "exonym lookup"), " shows this one's.")];
  }
  const bars = Object.entries(found.signals).flatMap(([signal, value]) => [
    make("span", { title: meaning(signal) }, signal),
    make("div", { className: "bar", style: `width: ${100 * value}%` }),
    make("span", {}, value.toFixed(2)),
    make("span", {}, make("small", { className: "faint" }, meaning(signal))),
  ]);
  const examples = found.examples.map(([original, other]) =>
    make("div", { className: "example" }, sentence(original, sourceLanguage), sentence(other, language)));
  return [variants, make("div", { className: "bars" }, ...bars), ...examples];
}

async function toggleEvidence(element) {
  const wasOpen = element.ariaExpanded === "true";
  element.ariaExpanded = !wasOpen;
  if (wasOpen) return element.evidence.remove();
  const shown = (element.evidence = wide("evidence"));
  element.after(shown);
  shown.firstChild.append(...await evidence(entryOf.get(element)));
}

function edit(element) {
  document.querySelector(".editor")?.remove();
  const entry = entryOf.get(element);
  const current = editOf(entry) || entry.target;
  const ruled = verdictOf(entry)?.type ?? "";
  const input = make("input", { value: current, lang: language, dir: "auto", ariaLabel: "Translation" });
  const kinds = [...new Set([ruled || entry.type, ...types])];
  const select = make("select", { ariaLabel: "Kind of name" }, ...kinds.map((type) => make("option", {}, type)));
  const close = () => { editor.remove(); element.focus(); };
  const form = make("form", {}, input, select, make("button", {}, "Apply"),
    make("button", { type: "button", onclick: close }, "Cancel"));
  const editor = wide("editor", form);
  form.onkeydown = (event) => { if (event.key === "Escape" && !event.isComposing) close(); };
  input.oninput = () => input.setCustomValidity("");
  form.onsubmit = async (event) => {
    event.preventDefault();
    const target = tidy(input.value);
    if (!target || target === "*") {
      input.setCustomValidity("Type a translation, or drop the row.");
      return input.reportValidity();
    }
    const type = select.value === entry.type && entry.count && !ruled ? "" : select.value;
    close();
    await allRead;  // an edit records the name's other targets
    decide(entry, target === entry.target ? "keep" : "edit", type, target);
  };
  element.after(editor);
  input.focus();
  input.select();
}

function act(element, action) {
  const entry = entryOf.get(element);
  if (action === "edit") return edit(element);
  decide(entry, action);
}

function move(element, step) {
  const shown = () => [...document.querySelectorAll(".entry")];
  if (step > 0 && element === shown().at(-1) && !byId("more").hidden) byId("more").click();
  const rows = shown();
  (rows[rows.indexOf(element) + step] ?? element).focus();
}

function onRowKey(event) {
  const element = event.currentTarget;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // With a Russian or Arabic layout, the key in the same place serves.
  const letter = (/^[^\0-\x7f]+$/.test(event.key) ? event.code.replace("Key", "") : event.key).toLowerCase();
  const action = { k: "keep", d: "drop", e: "edit", u: "undo" }[letter];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (action !== undefined) {
    act(element, action);
    if (action === "keep" || action === "drop") move(element, 1);
  } else if (step) move(element, step);
  else if (event.key === "Enter" && event.target === element) toggleEvidence(element);
  else return;
  event.preventDefault();
}

function showDecision(element) {
  const entry = entryOf.get(element);
  const [action, edited] = [actionOf(entry), editOf(entry)];
  const isOutweighed = action && !verdictOf(entry).line;
  const remark = isOutweighed ? "dropped by an edit of this name"
    : !entry.count && !action ? "correction taken back"
    : entry.reason || (entry.form === "seen" ? "" : entry.form);
  element.dataset.action = action;
  element.cells[1].replaceChildren(foreign(entry.target, "target"), ...(edited ? [" ", foreign(edited)] : []),
    make("small", { className: "faint", title: meaning(remark) }, remark));
  element.cells[2].textContent = typeOf(entry);
  for (const button of element.querySelectorAll("button:not([value=undo])")) button.ariaPressed = button.value === action;
}

// A decision can change the other rows of its name. No row moves, so that the reviewer keeps their place.
function showDecisions() {
  document.querySelectorAll(".entry").forEach(showDecision);
}

function row(entry) {
  // The row is the one stop for Tab, and its buttons have keys.
  const buttons = ["Keep", "Drop", "Edit", "Undo"].map((label) =>
    make("button", { value: label.toLowerCase(), tabIndex: -1, title: `Key: ${label[0]}`, ariaKeyShortcuts: label[0] }, label));
  const sense = entry.sense ? [make("small", { className: "faint", title: meaning("senses") }, `one of several senses: ${entry.sense}`)] : [];
  const instead = !entry.known ? [] : entry.known.length ? [": the termbase has ", foreign(entry.known.join(", "))] : [": the termbase forbids it"];
  const status = entry.status ? [make("small", { className: `faint status ${entry.status}`, title: meaning("status") }, entry.status, ...instead)] : [];
  const element = make("tr", { className: entry.kept ? "entry" : "entry under", tabIndex: 0, ariaExpanded: false },
    make("td", {}, entry.source, ...sense, ...status), make("td", {}), make("td", {}),
    make("td", { className: "number" }, number(entry.count)),
    make("td", { className: "number" }, entry.score.toFixed(2)),
    make("td", { className: "actions" }, ...buttons));
  element.onclick = ({ target }) => {
    if (buttons.includes(target)) {
      element.focus();
      const isUndoing = target.value !== "edit" && target.ariaPressed === "true";
      act(element, isUndoing ? "undo" : target.value);
    } else if (getSelection().isCollapsed) toggleEvidence(element);
  };
  element.onkeydown = onRowKey;
  entryOf.set(element, entry);
  showDecision(element);
  return element;
}
