// A row for each English name, with its best target in each language.
const PAGE = 50;
const languages = [...document.querySelectorAll("th[data-code]")].map((heading) => heading.dataset);

function row([name, type, ...targets]) {
  const cell = (target, i) => make("td", {}, target
    ? make("a", { href: `${languages[i].folder}/report.html#${new URLSearchParams({ search: name })}`, lang: languages[i].code, dir: "auto" }, target)
    : make("span", { className: "faint" }, "–"));
  return make("tr", {}, make("th", { scope: "row" }, make("span", {}, name)),
    make("td", { className: "faint" }, type), ...targets.map(cell));
}

unpack(byId("names")).then((names) => {
  const texts = fold(names.map(([name, , ...targets]) => `\t${name}\t${targets.join("\t")}\t`).join("\n")).split("\n");
  let found = [];
  function showMore() {
    const rows = byId("rows");
    rows.append(...found.slice(rows.children.length, rows.children.length + PAGE).map((i) => row(names[i])));
    byId("shown").textContent = `Showing ${number(rows.children.length)} of ${number(found.length)} names.`;
    byId("more").hidden = rows.children.length === found.length;
  }
  byId("more").onclick = showMore;
  followFilters(byId("filters"), () => {
    const query = fold(byId("filters").elements.search.value).trim();
    const isExact = (i) => texts[i].includes(`\t${query}\t`);
    found = [...names.keys()].filter((i) => texts[i].includes(query));
    if (query) found.sort((a, b) => isExact(b) - isExact(a));
    byId("rows").replaceChildren();
    showMore();
  });
});
