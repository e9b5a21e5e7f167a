// The report's script. It follows shared.js.

const ROWS = 100; // entities listed at a time
const SECTION = 4000; // characters marked up at a time

const sources = document.querySelectorAll("script[data-id]");

/** Returns the index of the first item that passes a test which all later ones pass too. */
function search(items, passes) {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

// The document on show, with its entities by frequency and its sections.
let shown, ranked, sections;
// The entity that is lit, and the index of its mention that was last gone to, or -1.
let chosen, current;
// The entities that pass the filter.
let matches;

function show(index) {
  const source = sources[index];
  shown = source ? JSON.parse(source.textContent) : { text: "", paragraphs: [], entities: [], quotations: [] };
  shown.entities.forEach((e, id) => {
    e.id = id;
    e.name = oneLine(e.name || (e.mentions.length && shown.text.slice(...e.mentions[0])) || "(unnamed)");
  });
  ranked = shown.entities.toSorted((a, b) => b.mentions.length - a.mentions.length);
  ranked.forEach((e, rank) => (e.hue = "hue" + Math.min(rank, HUES - 1)));

  const id = !source ? "No documents" : source.dataset.id === "-" ? "Standard input" : source.dataset.id;
  document.title = $("title").title = id;
  $("title").textContent = id.replace(/^.*[/\\](?=.)/s, "");
  let words = 0;
  for (const word = /\S+/g; word.test(shown.text); ) words++;
  $("totals").textContent = [
    counted(words, "word"), counted(ranked.length, "entity", "entities"), counted(shown.quotations.length, "quotation"),
  ].join(" · ");
  $("filter").value = "";
  layOut();
  choose(ranked[0]);
  list();
}

// The entities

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
  for (const [start] of e.mentions) counts[Math.min(Math.floor((start / (shown.text.length || 1)) * bins), bins - 1)]++;
  const most = Math.max(...counts);
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", `0 0 ${bins} 1`);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.setAttribute("aria-hidden", "true");
  // A lone mention must still show.
  path.setAttribute("d", counts.map((n, i) => (n ? `M${i} 1V${0.85 - (0.85 * n) / most}h.8V1z` : "")).join(""));
  svg.append(path);
  return svg;
}

function list() {
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const wanted = fold($("filter").value.trim());
  const has = (name) => fold(name).includes(wanted);
  matches = wanted ? ranked.filter((e) => has(e.name) || aliasesOf(e).some((alias) => has(alias.Name))) : ranked;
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
    const row = element("button", e.hue, element("span", "name", e.name), element("span", "count", number(e.mentions.length)));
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
  if (!e) return;
  $("chosen").className = e.hue;
  $("name").textContent = $("name").title = e.name;
  const spoken = shown.quotations.filter((q) => q.speaker?.entity === e.id).length;
  $("about").textContent = [e.about, spoken && counted(spoken, "quotation")].filter(Boolean).join(" · ");
  $("aliases").replaceChildren(
    ...aliasesOf(e).slice(0, ROWS).map((alias) => element("span", "", oneLine(alias.Name), element("span", "count", number(alias.Count)))),
  );
  $("map").querySelector("svg")?.remove();
  $("map").append(spread(e, 200));
  // One rule lights every mention, also those that are not marked up yet.
  $("lighting").textContent = `
    #text { --lit: ${getComputedStyle($("chosen")).getPropertyValue("--hue")}; }
    [data-entities~="${e.id}"] { background: color-mix(in srgb, var(--lit) 24%, transparent); }`;
  setCurrent(-1);
  markRows()?.scrollIntoView({ block: "nearest" });
}

// The text

/** Adds the paragraphs as plain text. A section's mentions are marked up when it nears the screen. */
function layOut() {
  const { text, paragraphs, quotations, entities } = shown;
  const built = document.createDocumentFragment();
  const all = paragraphs.map((start, i) => ({ start, end: paragraphs[i + 1] ?? text.length, mentions: [], quotations: [] }));
  const file = (kind, item) => {
    for (let i = search(all, (p) => p.end > item.span[0]); i < all.length && all[i].start < item.span[1]; i++) all[i][kind].push(item);
  };
  for (const entity of entities) entity.mentions.forEach((span, index) => file("mentions", { span, entity, index }));
  for (const q of quotations) file("quotations", q);

  nearing.disconnect();
  sections = [];
  for (const p of all) {
    if (!sections.length || p.start - sections.at(-1).start > SECTION) {
      sections.push(Object.assign(built.appendChild(element("section")), { start: p.start, paragraphs: [] }));
    }
    p.node = element("p", "", text.slice(p.start, p.end));
    const section = sections.at(-1);
    section.append(element("div", "paragraph", ...speakersOf(p), p.node));
    section.paragraphs.push(p);
    section.end = p.end;
  }
  const perLine = Math.min($("text").clientWidth, 700) / 8.5;
  for (const section of sections) {
    const height = 28 * ((section.end - section.start) / perLine + section.paragraphs.length);
    section.style.containIntrinsicBlockSize = `auto ${Math.round(height)}px`;
    nearing.observe(section);
  }
  $("text").classList.toggle("silent", !quotations.some((q) => q.speaker));
  $("text").replaceChildren(built);
  $("text").scrollTop = $("position").value = 0;
}

const nearing = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && markUp(entry.target)),
  { root: $("text"), rootMargin: "100% 0px" },
);

const nameOf = (party) => shown.entities[party.entity]?.name ?? oneLine(party.name ?? "someone");

/** Returns the label of who speaks in a paragraph, if anyone does, and to whom if only one does. */
function speakersOf(p) {
  const label = (party, className, prefix = "") => {
    const entity = shown.entities[party.entity];
    const made = element("span", `${className} ${entity?.hue ?? ""}`, prefix + nameOf(party));
    if (entity) made.dataset.entity = entity.id;
    return made;
  };
  // A quotation inside another is no turn of its own.
  const turns = p.quotations.filter((q) => q.speaker && !p.quotations.some((o) => o.span[0] < q.span[0] && q.span[1] <= o.span[1]));
  const labels = [...new Map(turns.map((q) => [nameOf(q.speaker), q.speaker])).values()].map((party) => label(party, "speaker"));
  const addressee = labels.length === 1 && turns.find((q) => q.addressee)?.addressee;
  if (addressee) labels.push(label(addressee, "", "to "));
  return labels.length ? [element("div", "speakers", ...labels)] : [];
}

/** Cuts each paragraph wherever a mention or a quotation starts or ends, so that they may nest or cross. */
function markUp(section) {
  if (section.marked) return;
  section.marked = true;
  nearing.unobserve(section);
  for (const p of section.paragraphs) {
    const ends = [...p.mentions, ...p.quotations].flatMap((item) => item.span).filter((at) => p.start < at && at < p.end);
    const cuts = [...new Set([p.start, ...ends, p.end])].sort((a, b) => a - b);
    const runs = document.createDocumentFragment();
    for (let i = 1; i < cuts.length; i++) runs.append(run(p, cuts[i - 1], cuts[i]));
    p.node.replaceChildren(runs);
  }
}

function run(p, start, end) {
  const around = (items) =>
    items.filter(({ span }) => span[0] <= start && end <= span[1]).sort((a, b) => a.span[1] - a.span[0] - (b.span[1] - b.span[0]));
  const [mentions, [quotation]] = [around(p.mentions), around(p.quotations)];
  const text = shown.text.slice(start, end);
  if (!mentions.length && !quotation?.speaker) return text;
  const made = Object.assign(element("span", "", text), { start, end, mention: mentions[0] });
  if (made.mention) {
    made.className = "mention " + made.mention.entity.hue;
    made.dataset.entities = mentions.map((m) => m.entity.id).join(" ");
    made.title = made.mention.entity.name;
  } else {
    made.title = `Said by ${nameOf(quotation.speaker)}` + (quotation.addressee ? ` to ${nameOf(quotation.addressee)}` : "");
  }
  return made;
}

/** Returns the section and the paragraph that hold an offset. */
function locate(offset) {
  const holding = (items) => items[Math.min(search(items, (item) => item.end > offset), items.length - 1)];
  const section = holding(sections);
  return [section, holding(section.paragraphs)];
}

/** Returns about the offset of the text at a height on the screen. */
function offsetAt(y) {
  const at = (items, nodeOf) => items[Math.min(search(items, (item) => nodeOf(item).getBoundingClientRect().bottom > y), items.length - 1)];
  const p = at(at(sections, (section) => section).paragraphs, (p) => p.node);
  const box = p.node.getBoundingClientRect();
  return p.start + (p.end - p.start) * Math.max(0, Math.min((y - box.top) / (box.height || 1), 1));
}

/** Singles out one of the chosen entity's mentions, or with -1 none. It returns a node to scroll to. */
function setCurrent(index) {
  current = index;
  for (const node of $("text").querySelectorAll(".current")) node.classList.remove("current");
  const total = chosen.mentions.length;
  $("place").value = index < 0 ? counted(total, "mention") : `${number(index + 1)} of ${number(total)}`;
  if (index < 0) return null;
  const [start, end] = chosen.mentions[index];
  const [section, p] = locate(start);
  markUp(section);
  const runs = [...p.node.children].filter((node) => start <= node.start && node.end <= end);
  for (const node of runs) node.classList.add("current");
  return runs[0] ?? p.node;
}

function onScreen(node) {
  const [box, view] = [node.getBoundingClientRect(), $("text").getBoundingClientRect()];
  return box.top >= view.top && box.bottom <= view.bottom;
}

/** Goes to the next or the previous mention: from the current one if that is in view, and else from the view. */
function step(by) {
  const total = chosen?.mentions.length;
  if (!total) return;
  const here = current >= 0 && setCurrent(current);
  let index = current + by;
  if (!here || !onScreen(here)) {
    const top = $("text").scrollTop ? offsetAt($("text").getBoundingClientRect().top) : 0;
    index = search(chosen.mentions, ([start]) => start >= top) + Math.min(by, 0);
  }
  const node = setCurrent((index + total) % total);
  if (!onScreen(node)) node.scrollIntoView({ block: "center" });
}

// What the user does

function setListing(open) {
  document.body.classList.toggle("listing", open);
  $("toggle").setAttribute("aria-expanded", open);
}

$("entities").onclick = ({ target }) => {
  const row = target.closest("button");
  if (!row) return;
  choose(shown.entities[row.dataset.entity]);
  if (document.body.classList.contains("listing")) {
    setListing(false);
    $("next").focus();
  }
  step(1);
};

$("cast").onkeydown = (event) => {
  const all = rows();
  const at = all.indexOf(event.target);
  const moves = at < 0 ? { ArrowDown: 0 } : { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: all.length - 1 };
  if (event.key === "Enter" && event.target === $("filter")) all[0]?.click();
  else if (event.key in moves && event.target !== $("more")) (all[moves[event.key]] ?? (moves[event.key] < 0 ? $("filter") : $("more"))).focus();
  else return;
  event.preventDefault();
};

$("text").onclick = ({ target }) => {
  const entity = target.mention?.entity ?? shown.entities[target.dataset.entity];
  if (!entity || !getSelection().isCollapsed) return;
  choose(entity);
  if (target.mention) setCurrent(target.mention.index);
};

// While the user moves the slider, it leads the text and does not follow it.
let sliding = false;

$("text").onscroll = () => {
  const text = $("text");
  if (!sliding && sections.length) {
    const atEnd = text.scrollTop > 0 && text.scrollTop + text.clientHeight >= text.scrollHeight - 1;
    $("position").value = atEnd ? 100 : (100 * offsetAt(text.getBoundingClientRect().top)) / shown.text.length;
  }
};

$("position").oninput = () => {
  sliding = true;
  locate(($("position").value / 100) * shown.text.length)[1].node.parentNode.scrollIntoView();
};
$("position").onblur = $("position").onpointerleave = $("text").onwheel = $("text").onpointerdown = () => (sliding = false);

$("more").onclick = () => {
  const listed = $("entities").children.length;
  listMore();
  rows()[listed].focus();
};
$("filter").oninput = list;
$("next").onclick = () => step(1);
$("previous").onclick = () => step(-1);
$("toggle").onclick = () => setListing(!document.body.classList.contains("listing"));
$("documents").onchange = () => show($("documents").selectedIndex);

document.onkeydown = (event) => {
  if (event.key === "Escape") setListing(false);
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("#filter, select")) return;
  if (event.key === "j" || event.key === "k") {
    sliding = false;
    step(event.key === "j" ? 1 : -1);
  } else if (event.key === "/") {
    event.preventDefault();
    setListing($("toggle").checkVisibility());
    $("filter").focus();
  }
};

if (sources.length > 1) {
  fill($("documents"), [...sources].map((source) => element("option", "", source.dataset.id)));
  $("documents").hidden = false;
  $("title").hidden = true;
}
show(0);
