// The document on show. The report's scripts follow shared.js, and share one scope.

const ROWS = 100; // items listed at a time

const sources = document.querySelectorAll("script[data-id]:not([data-error])");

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

/** Leaves of a name what a reader would type: no accents, capitals or punctuation. */
const fold = (text) =>
  text.normalize("NFD").replace(/[\p{M}'’]/gu, "").replace(/[\p{P}\s]+/gu, " ").trim().toLowerCase();

function button(className, onclick, ...children) {
  return Object.assign(element("button", className, ...children), { type: "button", onclick });
}

function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

// The document on show, with its index among the sources and its entities by frequency.
let shown, shownIndex, ranked;
// The entity that is lit, and the index of its mention that was last gone to, or -1.
let chosen, current;

const nameOf = (party) => shown.entities[party.entity]?.name ?? oneLine(party.name ?? "someone");
const titleOf = (source) => (source.dataset.id === "-" ? "Standard input" : source.dataset.id);

function chapterAt(offset) {
  const chapter = shown.chapters[search(shown.chapters, ({ span }) => span[1] > offset)];
  return chapter?.span[0] <= offset ? chapter : undefined;
}

function show(index) {
  const source = sources[index];
  const empty = { text: "", paragraphs: [], chapters: [], entities: [], quotations: [], network: [] };
  shown = { ...empty, ...(source && JSON.parse(source.textContent)) };
  shownIndex = $("documents").selectedIndex = index;
  shown.entities.forEach((e, id) => {
    e.id = id;
    e.name = oneLine(e.name || (e.mentions.length && shown.text.slice(...e.mentions[0])) || "(unnamed)");
  });
  shown.chapters.forEach((chapter, i) => (chapter.title ||= `Chapter ${i + 1}`));
  ranked = shown.entities.toSorted((a, b) => b.mentions.length - a.mentions.length);
  ranked.forEach((e, rank) => (e.hue = "hue" + Math.min(rank, HUES - 1)));

  const id = source ? titleOf(source) : "No documents";
  document.title = $("title").title = id;
  $("title").textContent = id.replace(/^.*[/\\](?=.)/s, "");
  let words = 0;
  for (const word = /\S+/g; word.test(shown.text); ) words++;
  $("totals").textContent = [
    counted(words, "word"), counted(ranked.length, "entity", "entities"), counted(shown.quotations.length, "quotation"),
  ].join(" · ");
  $("filter").value = "";
  chosen = undefined;
  offerViews();
  markChapters();
  layOut();
  choose(ranked[0]);
  list();
}

function listFailures() {
  const failed = [...document.querySelectorAll("script[data-error]")];
  $("failures").hidden = !failed.length;
  $("failures").open = !sources.length;
  $("failed").textContent = `${number(failed.length)} of ${counted(failed.length + sources.length, "document")} failed`;
  fill($("causes"), failed.map((s) => element("li", "", element("b", "", titleOf(s)), s.dataset.error)));
}
