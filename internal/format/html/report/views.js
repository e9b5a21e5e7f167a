// What may take the place of the text: the chapters, and the chosen entity's quotations, profile and network.

const VIEWS = { chapters: listChapters, quotations: listQuotations, profile: listProfile, network: drawNetwork };
const tabs = [...$("tabs").querySelectorAll("button")];

let view = "text";
// The entity that each view was last drawn for, so that coming back finds it as it was left.
let drawnFor;

/** Hides the tabs that the document has nothing for. */
function offerViews() {
  const has = {
    text: true, chapters: shown.chapters.length, quotations: shown.quotations.length && ranked.length,
    profile: ranked.some((e) => e.profile), network: shown.network.length,
  };
  for (const tab of tabs) tab.hidden = !has[tab.value];
  $("tabs").hidden = tabs.filter((tab) => !tab.hidden).length < 2;
  drawnFor = new Map();
  view = "text";
}

function setView(name) {
  view = tabs.some((tab) => tab.value === name && !tab.hidden) ? name : "text";
  drawView();
}

function drawView() {
  for (const tab of tabs) {
    const selected = tab.value === view;
    Object.assign(tab, { ariaSelected: selected, tabIndex: selected ? 0 : -1 });
    $(tab.value).classList.toggle("away", !selected);
  }
  if (view === "text" || drawnFor.has(view) && drawnFor.get(view) === chosen) return;
  drawnFor.set(view, chosen);
  if (view !== "network") $(view).scrollTop = 0;
  VIEWS[view]();
}

/** Lists the first items, with a button for the next. */
function paged(tag, items, render, first = ROWS) {
  const listed = element(tag);
  const add = (count) => {
    const from = listed.children.length;
    listed.append(...items.slice(from, from + count).map(render));
    const left = items.length - listed.children.length;
    Object.assign(more, { hidden: !left, textContent: `More (${number(left)} left)` });
    return listed.children[from];
  };
  const more = button("more", () => {
    const next = add(ROWS);
    focusOn(next);
    next.scrollIntoView({ block: "nearest" });
  });
  add(first);
  return [listed, more];
}

/** Has a bar behind it, as long as its share of the most. */
function barred(node, share) {
  node.classList.add("bar");
  node.style.setProperty("--share", `${100 * share}%`);
  return node;
}

function listChapters() {
  const before = (offset) => search(chosen?.mentions ?? [], ([start]) => start >= offset);
  const counts = shown.chapters.map(({ span }) => before(span[1]) - before(span[0]));
  const most = counts.reduce((a, b) => Math.max(a, b), 1);
  const row = ([i, chapter]) => element("li", "", barred(
    button("", () => goToChapter(chapter), element("span", "", chapter.title),
      chosen && element("span", "count", number(counts[i]))),
    counts[i] / most,
  ));
  $("chapters").replaceChildren(element("div", chosen?.hue,
    chosen && element("p", "note", `With the mentions of ${chosen.name} in each`),
    ...paged("ol", [...shown.chapters.entries()], row, 10 * ROWS)));
}

const checked = (group) => document.querySelector(`[name=${group}]:checked`).value;

function listQuotations() {
  const of = (party) => shown.quotations.filter((q) => q[party]?.entity === chosen.id);
  for (const party of ["speaker", "addressee"]) $(party + "-count").textContent = number(of(party).length);
  const speaks = checked("party") === "speaker";
  const row = (q) => {
    const other = speaks ? q.addressee : q.speaker;
    const about = [
      other && `${speaks ? "To" : "From"} ${nameOf(other)}`, chapterAt(q.span[0])?.title,
      q.confidence && `speaker ${Math.round(100 * q.confidence)}% sure`,
    ].filter(Boolean).join(" · ");
    const item = element("li", "", element("p", "", shown.text.slice(...q.span)),
      element("span", "note", about), button("link", null, "Show in text"));
    item.onclick = ({ target }) => (target.matches("button") || getSelection().isCollapsed) && goToQuotation(q);
    return item;
  };
  const quotations = of(checked("party"));
  const none = `No quotation is ${speaks ? "spoken by" : "addressed to"} ${chosen.name}.`;
  $("lines").className = chosen.hue;
  fill($("lines"), quotations.length ? paged("ol", quotations, row) : [element("p", "note", none)]);
}

const ROLES = { agent: "Does", patient: "Undergoes", possession: "Has", modifier: "Is described as" };

function listProfile() {
  $("profile").replaceChildren(element("div", chosen.hue, ...Object.entries(ROLES).map(([role, heading]) => {
    const words = chosen.profile?.[role] ?? [];
    const row = ([word, count]) => barred(
      element("li", "", element("span", "", word), element("span", "count", number(count))), count / words[0][1],
    );
    const listed = words.length ? paged("ol", words, row, 12) : [element("p", "note", "Nothing found.")];
    return element("section", "", element("h3", "", heading), ...listed);
  })));
}
