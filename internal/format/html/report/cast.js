// The list of entities, and the heading of the chosen one.

// The entities that pass the filter, the best first.
let matches;

/** Returns an entity's aliases, or where it has none the wordings of its mentions, the most frequent first. */
function aliasesOf(e) {
  if (!e.aliases) {
    const counts = new Map();
    for (const span of e.mentions) {
      const wording = oneLine(shown.text.slice(...span));
      counts.set(wording, (counts.get(wording) ?? 0) + 1);
    }
    e.aliases = [...counts].map(([Name, Count]) => ({ Name, Count })).sort((a, b) => b.Count - a.Count);
  }
  return e.aliases;
}

/** Draws how an entity's mentions spread over the text. */
function spread(e, bins) {
  const counts = new Array(bins).fill(0);
  for (const [start] of e.mentions) counts[Math.min(Math.floor((start * bins) / (shown.text.length || 1)), bins - 1)]++;
  const most = Math.max(...counts);
  const svg = svgElement("svg", { viewBox: `0 0 ${bins} 1`, preserveAspectRatio: "none", "aria-hidden": true });
  // A lone mention must still show.
  const bars = counts.map((n, i) => (n ? `M${i} 1V${0.85 - (0.85 * n) / most}h.8V1z` : ""));
  svg.append(svgElement("path", { d: bars.join("") }));
  return svg;
}

/** Returns 0 for the very name, 1 for one with those words, 2 for one with their start or a part, and else 3. */
function distance(wanted, name) {
  const [folded, parts] = [fold(name), wanted.split(" ")];
  const words = folded.split(" ");
  if (folded === wanted) return 0;
  if (parts.every((part) => words.includes(part))) return 1;
  // Only the last word may still be being typed: "Mr Hale" is not "Mrs. Hale".
  const last = parts.pop();
  const begun = parts.every((part) => words.includes(part)) && words.some((word) => word.startsWith(last));
  return begun || folded.includes(wanted) ? 2 : 3;
}

/** Ranks an entity's own name above an alias that matches as well, and an alias by how often it is used. */
function find(wanted) {
  const [OWN, ALIAS] = [[0, 1, 3, Infinity], [2, 2, 4, Infinity]];
  const better = (a, b) => a.rank - b.rank || b.count - a.count;
  const found = ranked.map((e) => [
    { e, rank: OWN[distance(wanted, e.name)], count: e.mentions.length },
    ...aliasesOf(e).map((alias) => ({ e, rank: ALIAS[distance(wanted, alias.Name)], count: alias.Count })),
  ].filter(({ rank }) => rank < Infinity).sort(better)[0]);
  return found.filter(Boolean).sort(better).map(({ e }) => e);
}

function list() {
  const wanted = fold($("filter").value);
  matches = wanted ? find(wanted) : ranked;
  $("entities").replaceChildren();
  $("scroller").scrollTop = 0;
  $("none").hidden = matches.length > 0;
  $("none").textContent = wanted ? "No entity has that name." : "No entities.";
  listMore();
}

function listMore() {
  const listed = $("entities").children.length;
  for (const e of matches.slice(listed, listed + ROWS)) {
    const others = aliasesOf(e).slice(0, 8).map((alias) => oneLine(alias.Name)).filter((name) => name !== e.name);
    const row = element("button", e.hue, element("span", "name", e.name),
      element("span", "count", number(e.mentions.length)));
    if (others.length) row.append(element("span", "called", others.join(", ")));
    row.append(spread(e, 72));
    row.dataset.entity = e.id;
    $("entities").append(element("li", "", row));
  }
  const left = matches.length - $("entities").children.length;
  $("more").hidden = left === 0;
  $("more").textContent = `Show more (${number(left)} left)`;
  markRows();
}

const rows = () => [...$("entities").querySelectorAll("button")];

/** Marks the chosen row, and makes it, or else the first, the list's one stop for Tab. */
function markRows() {
  const all = rows();
  const pressed = all.find((row) => +row.dataset.entity === chosen?.id);
  for (const row of all) {
    row.setAttribute("aria-pressed", row === pressed);
    row.tabIndex = row === (pressed ?? all[0]) ? 0 : -1;
  }
  return pressed;
}

function choose(e) {
  chosen = e;
  $("chosen").hidden = !e;
  if (!e) return drawView();
  $("chosen").className = e.hue;
  $("name").textContent = $("name").title = e.name;
  const spoken = shown.quotations.filter((q) => q.speaker?.entity === e.id).length;
  $("about").textContent = [e.about, spoken && counted(spoken, "quotation")].filter(Boolean).join(" · ");
  $("aliases").replaceChildren(
    ...aliasesOf(e).slice(0, ROWS)
      .map((alias) => element("span", "", oneLine(alias.Name), element("span", "count", number(alias.Count)))),
  );
  $("map").querySelector("svg")?.remove();
  $("map").append(spread(e, 200));
  // One rule lights every mention, also those that are not marked up yet.
  $("lighting").textContent = `
    #text { --lit: ${getComputedStyle($("chosen")).getPropertyValue("--hue")}; }
    [data-entities~="${e.id}"] { background: color-mix(in srgb, var(--lit) 24%, transparent); }`;
  setCurrent(-1);
  markRows()?.scrollIntoView({ block: "nearest" });
  drawView();
}
