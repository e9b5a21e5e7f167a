// What the user does.

function setListing(open) {
  document.body.classList.toggle("listing", open);
  $("toggle").setAttribute("aria-expanded", open);
}

$("entities").onclick = ({ target }) => {
  const row = target.closest("button");
  if (!row) return;
  choose(shown.entities[row.dataset.entity]);
  const wasListing = document.body.classList.contains("listing");
  setListing(false);
  if (view === "text") step(1);
  else if (wasListing) focusOn($("name"));
};

$("cast").onkeydown = (event) => {
  const all = rows();
  const at = all.indexOf(event.target);
  const moves = at < 0 ? { ArrowDown: 0 } : { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: all.length - 1 };
  const to = moves[event.key];
  if (event.key === "Enter" && event.target === $("filter")) all[0]?.click();
  else if (to !== undefined && event.target !== $("more")) (all[to] ?? (to < 0 ? $("filter") : $("more"))).focus();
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
  // A heading that has been jumped to is a little below the top.
  if (sections.length) showChapter(offsetAt(text.getBoundingClientRect().top + 48));
  saveAddressSoon();
  if (!sliding && sections.length) {
    const atEnd = text.scrollTop > 0 && text.scrollTop + text.clientHeight >= text.scrollHeight - 1;
    $("position").value = atEnd ? 100 : (100 * place()) / shown.text.length;
  }
};

const slidTo = () => locate(($("position").value / 100) * shown.text.length)[1];

$("position").oninput = () => {
  sliding = true;
  setView("text");
  slidTo().block.scrollIntoView();
};
// The arrow keys go on moving the slider, so only a click takes the focus from it.
$("position").onclick = () => focusOn(slidTo().node);
$("position").onblur = $("position").onpointerleave = $("text").onwheel = $("text").onpointerdown =
  () => (sliding = false);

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
$("quotations").onchange = listQuotations;
$("network").onchange = drawNetwork;
new ResizeObserver(() => (view === "network" ? drawNetwork() : drawnFor.delete("network"))).observe($("graph"));

for (const tab of tabs) tab.onclick = () => setView(tab.value);
$("tabs").onkeydown = (event) => {
  const offered = tabs.filter((tab) => !tab.hidden);
  const at = offered.indexOf(event.target);
  const to = { ArrowRight: (at + 1) % offered.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  setView(offered.at(to).value);
  offered.at(to).focus();
};

// Whatever changes the page comes of one of these, or scrolls it.
document.onclick = document.onchange = document.onkeyup = saveAddress;
window.onhashchange = followAddress;

document.onkeydown = (event) => {
  if (event.key === "Escape" && !(event.target === $("filter") && $("filter").value)) {
    // It leads back from a jump to the list, or on a phone from the list.
    setListing(false);
    ($("toggle").checkVisibility() ? $("toggle") : markRows() ?? $("filter")).focus();
  }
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
  fill($("documents"), [...sources].map((source) => element("option", "", titleOf(source))));
  $("documents").hidden = false;
  $("title").hidden = true;
}
listFailures();
followAddress();
