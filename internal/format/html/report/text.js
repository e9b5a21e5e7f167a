// The text, and the jumps within it.

const SECTION = 4000; // characters marked up at a time

let sections;

/** Adds the paragraphs as plain text. A section's mentions are marked up when it nears the screen. */
function layOut() {
  const { text, paragraphs, quotations, entities } = shown;
  const built = document.createDocumentFragment();
  const all = paragraphs.map((start, i) =>
    ({ start, end: paragraphs[i + 1] ?? text.length, mentions: [], quotations: [] }));
  const file = (kind, item) => {
    for (let i = search(all, (p) => p.end > item.span[0]); i < all.length && all[i].start < item.span[1]; i++) {
      all[i][kind].push(item);
    }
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
    p.block = section.appendChild(element("div", "paragraph", ...speakersOf(p), p.node));
    markOpening(p);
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

/** Sets a chapter's first paragraph as its heading, or where that is no heading puts the title above it. */
function markOpening(p) {
  const chapter = chapterAt(p.start);
  if (chapter?.span[0] !== p.start) return;
  const [title, words] = [fold(chapter.title), fold(p.node.textContent)];
  const isHeading = words.length < 200 && (` ${title} `.includes(` ${words} `) || ` ${words} `.includes(` ${title} `));
  chapter.heading = isHeading ? p.node : p.block.insertBefore(element("p", "", chapter.title), p.block.firstChild);
  Object.assign(chapter.heading, { role: "heading", ariaLevel: 3 });
  p.block.classList.add("opening");
}

/** Returns the label of who speaks in a paragraph, if anyone does, and to whom if only one does. */
function speakersOf(p) {
  const label = (party, className, prefix = "") => {
    const entity = shown.entities[party.entity];
    const made = element("span", `${className} ${entity?.hue ?? ""}`, prefix + nameOf(party));
    if (entity) made.dataset.entity = entity.id;
    return made;
  };
  // A quotation inside another is no turn of its own.
  const isInner = (q) => p.quotations.some((o) => o.span[0] < q.span[0] && q.span[1] <= o.span[1]);
  const turns = p.quotations.filter((q) => q.speaker && !isInner(q));
  const labels = [...new Map(turns.map((q) => [nameOf(q.speaker), q.speaker])).values()]
    .map((party) => label(party, "speaker"));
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
    const ends = [...p.mentions, ...p.quotations].flatMap((item) => item.span)
      .filter((at) => p.start < at && at < p.end);
    const cuts = [...new Set([p.start, ...ends, p.end])].sort((a, b) => a - b);
    const runs = document.createDocumentFragment();
    for (let i = 1; i < cuts.length; i++) runs.append(run(p, cuts[i - 1], cuts[i]));
    p.node.replaceChildren(runs);
  }
}

function run(p, start, end) {
  const around = (items) => items.filter(({ span }) => span[0] <= start && end <= span[1])
    .sort((a, b) => a.span[1] - a.span[0] - (b.span[1] - b.span[0]));
  const [mentions, [quotation]] = [around(p.mentions), around(p.quotations)];
  const text = shown.text.slice(start, end);
  if (!mentions.length && !quotation) return text;
  const made = Object.assign(element("span", "", text), { start, end, mention: mentions[0] });
  if (made.mention) {
    made.className = "mention " + made.mention.entity.hue;
    made.dataset.entities = mentions.map((m) => m.entity.id).join(" ");
    made.title = made.mention.entity.name;
  } else if (quotation.speaker) {
    const { speaker, addressee } = quotation;
    made.title = `Said by ${nameOf(speaker)}` + (addressee ? ` to ${nameOf(addressee)}` : "");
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
  const at = (items, nodeOf) =>
    items[Math.min(search(items, (item) => nodeOf(item).getBoundingClientRect().bottom > y), items.length - 1)];
  const p = at(at(sections, (section) => section).paragraphs, (p) => p.node);
  const box = p.node.getBoundingClientRect();
  return p.start + (p.end - p.start) * Math.max(0, Math.min((y - box.top) / (box.height || 1), 1));
}

/** Returns the offset at the top of the view. */
function place() {
  return $("text").scrollTop && sections.length ? Math.round(offsetAt($("text").getBoundingClientRect().top)) : 0;
}

/** Is the inverse of place. */
function scrollToOffset(offset) {
  if (!sections.length || !offset) return void ($("text").scrollTop = 0);
  const [, p] = locate(offset);
  p.node.scrollIntoView();
  $("text").scrollTop += (p.node.offsetHeight * Math.max(offset - p.start, 0)) / (p.end - p.start || 1);
}

/** Gives the runs of a span a class, which no others keep. It returns the first of them. */
function singleOut(className, span) {
  for (const node of $("text").querySelectorAll("." + className)) node.classList.remove(className);
  if (!span) return null;
  const [section, p] = locate(span[0]);
  markUp(section);
  const runs = [...p.node.children].filter((node) => span[0] <= node.start && node.end <= span[1]);
  for (const node of runs) node.classList.add(className);
  return runs[0] ?? p.node;
}

/** Singles out one of the chosen entity's mentions, or with -1 none. It returns a node to scroll to. */
function setCurrent(index) {
  current = index;
  const total = chosen.mentions.length;
  $("place").value = index < 0 ? counted(total, "mention") : `${number(index + 1)} of ${number(total)}`;
  singleOut("quoted");
  return singleOut("current", chosen.mentions[index]);
}

/** Moves the keyboard and a screen reader to where the eye has been taken. */
function focusOn(node) {
  node.tabIndex = -1;
  node.focus({ preventScroll: true });
}

function goToQuotation(q) {
  setView("text");
  setCurrent(-1);
  const node = singleOut("quoted", q.span);
  node.scrollIntoView({ block: node.getBoundingClientRect().height < $("text").clientHeight / 2 ? "center" : "start" });
  focusOn(node);
}

function goToChapter(chapter) {
  setView("text");
  const [, p] = locate(chapter.span[0]);
  p.block.scrollIntoView();
  focusOn(chapter.heading ?? p.node);
}

/** Puts each chapter under its stretch of the map. */
function markChapters() {
  $("strip").hidden = !shown.chapters.length;
  fill($("strip"), shown.chapters.map((chapter) => {
    const [start, end] = chapter.span.map((offset) => (100 * offset) / shown.text.length);
    const label = chapter.title.replace(/^chapter\s+/i, "");
    chapter.mark = button("", () => goToChapter(chapter), element("span", "", label));
    // The keyboard has the list of chapters.
    Object.assign(chapter.mark, { title: chapter.title, tabIndex: -1 });
    Object.assign(chapter.mark.style, { left: start + "%", width: end - start + "%" });
    return chapter.mark;
  }));
  showChapter(0);
}

/** Names the chapter that is being read. */
function showChapter(offset) {
  const chapter = chapterAt(offset);
  $("strip").querySelector("[aria-current]")?.removeAttribute("aria-current");
  chapter?.mark.setAttribute("aria-current", "true");
  $("chapter").textContent = chapter?.title ?? "";
}

function onScreen(node) {
  const [box, view] = [node.getBoundingClientRect(), $("text").getBoundingClientRect()];
  return box.top >= view.top && box.bottom <= view.bottom;
}

/** Goes to the next or the previous mention: from the current one if that is in view, and else from the view. */
function step(by) {
  const total = chosen?.mentions.length;
  if (!total) return;
  setView("text");
  const here = current >= 0 && setCurrent(current);
  let index = current + by;
  if (!here || !onScreen(here)) {
    const top = place();
    index = search(chosen.mentions, ([start]) => start >= top) + Math.min(by, 0);
  }
  const node = setCurrent((index + total) % total);
  if (!onScreen(node)) node.scrollIntoView({ block: "center" });
  focusOn(node);
}
