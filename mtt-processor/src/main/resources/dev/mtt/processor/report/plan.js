"use strict";
const PAGE = 200;
const byId = (id) => document.getElementById(id);
const [jobFile, blocks, rawGroups] = JSON.parse(byId("data").textContent);

const groups = rawGroups.map(([tables, [columns, key, matches, rowsDependOn, results]]) => ({
  tables, columns, key, matches, rowsDependOn, results,
  words: [tables, columns.map(([name]) => name), results.map((result) => result[2].map(([name]) => name))]
    .flat(3).join("\n").toLowerCase(),
}));
let chosen = groups.find((group) => group.results.length);
let shown = PAGE;

/** Children that are strings become text nodes, so a name is never read as markup. */
function fill(element, attributes, children) {
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  children.flat().forEach((child) => element.append(child));
  return element;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const keyText = (key) => (key.length ? `key (${key.join(", ")})` : "no key");

function matchCell(group, block) {
  const matches = group.matches.filter(([number]) => number === block).map(([, why, lines]) => {
    const text = { none: "no rule", default: "every table" }[why] ?? `${why}, line ${lines.join(", ")}`;
    return html("div", { class: why, title: why === "regex" ? blocks[block][2] : text }, text);
  });
  return html("td", {}, matches.length ? matches : html("span", { class: "kept", title: "does not get here" }, "–"));
}

function overviewRow(group, query) {
  const table = group.tables.find((names) => names.flat().join("\n").toLowerCase().includes(query)) ?? group.tables[0];
  const others = group.tables.length > 1 ? html("small", {}, `and ${group.tables.length - 1} alike`) : "";
  const row = html("tr", { class: group === chosen ? "chosen" : "" },
    html("th", { scope: "row" }, html("button", { type: "button" }, table[0]), others),
    blocks.map((_, block) => matchCell(group, block)),
    html("td", {}, [...new Set(table[1])].join(", ") || html("span", { class: "kept" }, "dropped")));
  row.onclick = () => {
    document.querySelector("tr.chosen")?.classList.remove("chosen");
    row.classList.add("chosen");
    chosen = group;
    showDetail(group, table);
  };
  return row;
}

function showOverview() {
  const query = byId("search").value.trim().toLowerCase();
  const found = groups.filter((group) => group.words.includes(query));
  const tables = found.reduce((sum, group) => sum + group.tables.length, 0);
  byId("count").textContent = `${counted(tables, "table")} in ${counted(found.length, "group")}, ${counted(blocks.length, "block")}`;
  byId("tables").replaceChildren(...found.slice(0, shown).map((group) => overviewRow(group, query)));
  byId("more").hidden = found.length <= shown;
  (document.querySelector("tr.chosen") ?? byId("tables").firstChild)?.click();
  if (!found.length) byId("detail").replaceChildren(html("p", {}, "No table or column has such a name."));
}

function lineage(group, [, key, columns]) {
  const ROW = 24, GAP = 190, LETTER = 7.9;
  const widest = (texts) => LETTER * texts.reduce((most, text) => Math.max(most, text.length), 0);
  const note = ([, type, , , via]) => ` ${type}${via.length ? "  by " + via.join(", ") : ""}`;
  const left = widest(group.columns.map(([name, type]) => `${name} ${type}`)) + 16;
  const right = left + GAP;
  const y = (index) => ROW * index + 16;
  const used = new Set(columns.flatMap((column) => column[2]));
  const label = (name, isKey, rest) =>
    [svg("tspan", { class: isKey ? "name key" : "name" }, name), svg("tspan", { class: "note" }, rest)];
  const link = (from, to) => svg("path", {
    d: `M${left} ${y(from) - 4} C${left + GAP / 2} ${y(from) - 4} ${left + GAP / 2} ${y(to) - 4} ${right} ${y(to) - 4}`,
  });
  return svg("svg", {
    width: right + 16 + widest(columns.map((column) => column[0] + note(column))),
    height: y(Math.max(group.columns.length, columns.length)) - 8,
    role: "img",
    "aria-label": "Where each output column comes from",
  },
  group.columns.map(([name, type], index) =>
    svg("text", { x: left - 8, y: y(index), "text-anchor": "end", class: used.has(index) ? "" : "unused" },
      label(name, group.key.includes(name), ` ${type}`))),
  columns.map((column, index) => svg("g", { class: column[3] },
    column[2].map((from) => link(from, index)),
    svg("text", { x: right + 8, y: y(index) }, label(column[0], key.includes(column[0]), note(column))))));
}

function showDetail(group, [input, outputs]) {
  const deciding = group.rowsDependOn.map((index) => group.columns[index][0]);
  const alike = group.tables.map(([name, targets]) => html("div", {}, `${name} → ${targets.join(", ") || "dropped"}`));
  const legend = html("p", {}, "Lines: ", html("span", { class: "kept" }, "kept as it is"), ", ",
    html("span", { class: "computed" }, "computed"), ", ", html("span", { class: "concealed" }, "hashed or encrypted"),
    ". Key columns are bold, and those that reach no column are struck out.");
  byId("detail").replaceChildren(...[
    html("h2", {}, input, html("small", {}, keyText(group.key))),
    alike.length > 1 ? html("details", {}, html("summary", {}, `${alike.length} tables have this plan`), alike) : [],
    deciding.length ? html("p", {}, `Which rows come out depends on ${deciding.join(", ")}.`) : [],
    group.results.flatMap((result, index) => [
      html("h3", {}, `${result[0] ? "Bad rows go" : "Goes"} to ${outputs[index]}`, html("small", {}, keyText(result[1]))),
      lineage(group, result),
    ]),
    group.results.length ? legend : html("p", {}, "None of this table's rows come out."),
  ].flat());
}

document.title = byId("title").textContent = `Plan of ${jobFile}`;
fill(byId("blocks"), {}, [
  html("th", { scope: "col" }, "Table"),
  blocks.map(([plugin, line]) => html("th", { scope: "col" }, plugin, html("small", {}, `line ${line}`))),
  html("th", { scope: "col" }, "Comes out as"),
]);
byId("search").oninput = () => {
  shown = PAGE;
  showOverview();
};
byId("more").onclick = () => {
  shown += PAGE;
  showOverview();
};
showOverview();
