// Asks the server about the text, and hands the answer to the views.
import {canExplain, parseResult, post} from "./api.js";
import {moveFor} from "./dom.js";
import {offerDownloads} from "./download.js";
import {showEntities} from "./entities.js";
import {listModels, modelName, modelOptions} from "./models.js";
import {rewriteOptions, showRewrite} from "./rewrite.js";
import {$, counted} from "./shared.js";
import {source, watchSource} from "./source.js";
import {showSteps} from "./steps.js";
import {notify, start, stop} from "./task.js";

const typingPause = 300;

// shown is the source and the model whose entities are on show.
let shown = {}, timer;

function setStale(stale) {
  $("results").classList.toggle("stale", stale);
  $("stale").hidden = !stale;
  $("downloads").disabled = $("copy").disabled = stale;
}

// changed marks the results as stale at once, and asks again once any typing has paused.
function changed(typing) {
  stop();
  clearTimeout(timer);
  setStale(true);
  if (typing) timer = setTimeout(ask, typingPause);
  else ask();
}

function ask() {
  clearTimeout(timer);
  if (!source.text.trim()) {
    notify(source.file ? `${source.name} has no text.` : "");
    $("results").hidden = true;
    return listModels(changed);
  }
  start(modelName() ? `Working with the ${modelName()} model` : "Working", async task => {
    listModels(changed);
    const options = modelOptions(), explain = await canExplain(source.text, task.signal);
    const all = {...options, ...rewriteOptions(), explain, offsets: "codepoints"};
    const {body, warnings} = await post("v1/rewrite", source, all, task);
    const result = parseResult(await body.text());
    task.signal.throwIfAborted();
    show(result, options.model);
    offerDownloads({source, options, json: body, rewritten: result.rewritten});
    const foreign = warnings.includes("not_english") && "This does not look like English, so expect wrong results.";
    notify([source.warning, foreign].filter(Boolean).join(" "));
  });
}

// show leaves the visitor's place in the other views, where only the rewrite has changed.
function show(result, model) {
  if (shown.source !== source || shown.model !== model) {
    showEntities(result);
    showSteps(result);
  }
  showRewrite(result);
  shown = {source, model};
  const {entities, edits} = result, mentions = entities.reduce((sum, e) => sum + e.mentions.length, 0);
  $("status").textContent = [
    counted(entities.length, "entity", "entities"), counted(mentions, "mention"), counted(edits.length, "edit"),
  ].join(" · ");
  $("results").hidden = false;
  setStale(false);
}

$("form").onsubmit = event => { event.preventDefault(); ask(); };
$("input").onkeydown = event => { if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) ask(); };
$("options").onchange = () => changed();

const tabs = [...document.querySelectorAll("[role=tab]")];
for (const tab of tabs) {
  tab.onclick = () => {
    for (const other of tabs) {
      other.ariaSelected = other === tab;
      other.tabIndex = other === tab ? 0 : -1;
      $(other.getAttribute("aria-controls")).hidden = other !== tab;
    }
    tab.focus();
  };
  tab.onkeydown = event => tabs[moveFor(event, tabs.indexOf(tab), tabs.length)]?.click();
}

watchSource(changed);
