"use strict";
const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");

// Corpus text only ever goes in as a text node.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

async function unpack(element) {
  const binary = atob(element.textContent);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  writer.write(bytes);
  writer.close();
  return new Response(readable).json();
}

// As `fold` in folding.py. Tabs and line ends stay, so that many names can be folded at once.
const folding = {{ folding | tojson }};
const special = new RegExp(`[${Object.keys(folding.letters).join("")}]`, "g");
const ignored = new RegExp(folding.ignored, "u");
const isIgnored = Uint8Array.from({ length: 0x10000 }, (_, code) => ignored.test(String.fromCharCode(code)));

function fold(text) {
  const lower = text.normalize("NFKD").toLowerCase();
  // Replacing by the pattern takes four times as long.
  const codes = new Uint16Array(lower.length);
  let size = 0;
  for (let i = 0; i < lower.length; i++) {
    const code = lower.charCodeAt(i);
    if (!isIgnored[code]) codes[size++] = code;
  }
  const plain = new TextDecoder("utf-16le").decode(codes.subarray(0, size));
  return plain.replace(special, (letter) => folding.letters[letter]).normalize("NFC");
}

// An Arabic sentence may well start with a Latin word, which dir="auto" would follow.
const RIGHT_TO_LEFT = ["Arab", "Hebr", "Syrc", "Thaa", "Nkoo", "Adlm"];
const rightToLeftLetter = new RegExp(`[${RIGHT_TO_LEFT.map((script) => `\\p{sc=${script}}`).join("")}]`, "gu");
function direction(text, language) {
  const own = text.match(rightToLeftLetter)?.length;
  if (!own) return "ltr";
  const isUsual = RIGHT_TO_LEFT.includes(new Intl.Locale(language.replaceAll("_", "-")).maximize().script);
  return isUsual || 3 * own > text.match(/\p{L}/gu)?.length ? "rtl" : "ltr";
}

// The address holds the filters, so that Back, Forward, a reload and a link all show the same rows.
function followFilters(form, draw) {
  const fields = [...form.elements];
  function restore() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    form.reset();
    for (const field of fields.filter(({ name }) => wanted.has(name))) {
      if (field.type === "checkbox") field.checked = true;
      else field.value = wanted.get(field.name);
    }
    draw();
  }
  function remember() {
    draw();
    const changed = [...new FormData(form)].filter(([name, value]) => value !== (form.elements[name].defaultValue ?? ""));
    history.replaceState(null, "", `#${new URLSearchParams(changed)}`);
  }
  for (const field of fields) field.oninput = remember;
  form.onsubmit = (event) => event.preventDefault();
  onhashchange = restore;
  // The rows take a moment to unpack, and the user may have typed meanwhile.
  if (form.elements.search.value) remember();
  else restore();
  return remember;
}
