"use strict";
const PAGE = 100;
const byId = (id) => document.getElementById(id);
const { language, entries } = JSON.parse(byId("data").textContent);
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const collator = new Intl.Collator();
let order = { key: "count", sign: -1 };
let limit = PAGE;

// Corpus text only ever goes in as a text node.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
const foreign = (text) => make("bdi", { lang: language }, text);
const rightToLeft = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

function sentence([before, name, after], lang) {
  // An Arabic sentence may well start with a Latin word, which dir="auto" would follow.
  const dir = lang !== "en" && rightToLeft.test(before + name + after) ? "rtl" : "ltr";
  return make("div", { lang, dir }, before, make("mark", {}, name), after);
}

function evidence(entry) {
  const variants = entry.variants.flatMap(([text, count], i) => [i ? ", " : "", foreign(text), ` ×${count}`]);
  const bars = Object.entries(entry.signals).flatMap(([signal, value]) => [
    make("span", {}, signal),
    make("div", { className: "bar", style: `width: ${100 * value}%` }),
    make("span", {}, value.toFixed(2)),
  ]);
  const examples = entry.examples.map(([english, other]) =>
    make("div", { className: "example" }, sentence(english, "en"), sentence(other, language)));
  const cell = make("td", { colSpan: 5 },
    make("p", {}, ...(variants.length ? ["Seen as ", ...variants] : ["Not seen in the corpus."])),
    make("div", { className: "bars" }, ...bars), ...examples);
  return make("tr", { className: "evidence" }, cell);
}

function row(entry) {
  const remark = entry.reason || (entry.corrected ? "corrected" : entry.form === "seen" ? "" : entry.form);
  const element = make("tr", { className: entry.kept ? "entry" : "entry under", tabIndex: 0, ariaExpanded: false },
    make("td", {}, entry.source),
    make("td", {}, foreign(entry.target), make("small", { className: "faint" }, remark && ` ${remark}`)),
    make("td", {}, entry.type),
    make("td", { className: "number" }, entry.count.toLocaleString("en")),
    make("td", { className: "number" }, entry.score.toFixed(2)));
  element.onclick = () => {
    const wasOpen = element.ariaExpanded === "true";
    element.ariaExpanded = !wasOpen;
    if (wasOpen) element.nextSibling.remove();
    else element.after(evidence(entry));
  };
  element.onkeydown = (event) => event.key === "Enter" && element.click();
  return element;
}

function draw() {
  const [query, type, under] = [fold(byId("search").value.trim()), byId("type").value, byId("under").checked];
  const [score, count] = [Number(byId("score").value), Number(byId("count").value)];
  const found = entries.filter((entry) =>
    (entry.kept || under) && (!type || entry.type === type) &&
    entry.score >= score && entry.count >= count && entry.words.includes(query));
  const { key, sign } = order;
  found.sort((a, b) => sign * (typeof a[key] === "number" ? a[key] - b[key] : collator.compare(a[key], b[key])));
  byId("rows").replaceChildren(...found.slice(0, limit).map(row));
  byId("shown").textContent =
    `Showing ${Math.min(limit, found.length)} of ${found.length.toLocaleString("en")} entries. Click one for its evidence.`;
  byId("more").hidden = found.length <= limit;
  for (const heading of document.querySelectorAll("th")) {
    heading.ariaSort = heading.dataset.key !== key ? "none" : sign > 0 ? "ascending" : "descending";
  }
}

for (const entry of entries) {
  entry.words = fold([entry.source, entry.target, ...entry.variants.map(([text]) => text)].join("\n"));
}
byId("type").append(...[...new Set(entries.map((entry) => entry.type))].sort().map((type) => make("option", {}, type)));
for (const heading of document.querySelectorAll("th")) {
  heading.onclick = () => {
    const key = heading.dataset.key;
    order = { key, sign: key === order.key ? -order.sign : heading.classList.contains("number") ? -1 : 1 };
    draw();
  };
}
byId("filters").oninput = () => { limit = PAGE; draw(); };
byId("filters").onsubmit = (event) => event.preventDefault();
byId("more").onclick = () => { limit += 5 * PAGE; draw(); };
draw();
