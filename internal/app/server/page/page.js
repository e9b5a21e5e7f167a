// Takes a text, asks the server about it, and hands the answer to the views.
import {$, count, el, moveFor} from "./dom.js";
import {showEntities} from "./entities.js";
import {rewriteOptions, showRewrite} from "./rewrite.js";
import {showSteps} from "./steps.js";

const examples = {
  "a story": "Marta Lindqvist bought the old lighthouse in 2019. It had stood empty for thirty years, and its roof leaked. " +
    "She hired a carpenter from the village, and he worked all winter.\n\n" +
    "“I never thought it would open again,” Lindqvist told reporters on Saturday. " +
    "Her neighbours were less surprised. They had watched her every morning from their boats.",
  "the news": "Norvik Corp. said on Monday that it will close its shipyard. The company blamed the price of steel.\n\n" +
    "Union leaders were not convinced. They say that Daniel Okafor, the chief executive, hid the plan from them. He has not replied.",
  "a chat": "Ana: Did you ring the plumber?\nLeo: I did. He's coming on Friday with his apprentice.\nAna: Good. I will leave my key with Mrs. Patel. She is always home.",
};

// Explanations are about a hundred times the size of their text.
const longestExplained = 50_000;
const typingPause = 300;

let request, timer;

// ask shows the answer in the given views, unless a later question has been asked.
async function ask(views) {
  clearTimeout(timer);
  if (request) views = allViews; // The question that this one replaces may have had a new text.
  request?.abort();
  const text = $("input").value.toWellFormed();
  if (!text.trim()) return finish();
  const {signal} = request = new AbortController();
  $("results").ariaBusy = "true";
  const explain = views === allViews && text.length <= longestExplained;
  try {
    const body = JSON.stringify({text, options: {...rewriteOptions(), explain, offsets: "utf16"}});
    const response = await fetch("v1/rewrite", {method: "POST", headers: {"Content-Type": "application/json"}, body, signal});
    const result = await response.json();
    if (result.error) return finish(`That failed: ${result.error.message}.`);
    for (const show of views) show(result);
    const mentions = result.entities.reduce((sum, e) => sum + e.mentions.length, 0);
    $("status").textContent = [count(result.entities.length, "entity", "entities"), count(mentions, "mention"), count(result.edits.length, "edit")].join(" · ");
    const foreign = response.headers.get("Limeric-Warning") === "not_english";
    finish(foreign ? "This does not look like English, so expect wrong results." : "", true);
  } catch (error) {
    if (!signal.aborted) finish(`The server did not answer: ${error.message}.`);
  }
}

function finish(error = "", answered = false) {
  request = undefined;
  $("error").textContent = error;
  $("error").hidden = !error;
  $("results").hidden = !answered;
  $("results").ariaBusy = "false";
}

const allViews = [showEntities, showRewrite, showSteps];

function load(text) {
  $("input").value = text;
  ask(allViews);
}

async function open(file) {
  if (!file) return;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = {"255,254": "utf-16le", "254,255": "utf-16be"}[bytes.subarray(0, 2)] ?? "utf-8";
  try {
    load(new TextDecoder(encoding, {fatal: true}).decode(bytes));
  } catch {
    request?.abort();
    finish(`${file.name} is not plain text in UTF-8 or UTF-16.`);
  }
}

$("form").onsubmit = event => { event.preventDefault(); ask(allViews); };
$("input").oninput = () => { clearTimeout(timer); timer = setTimeout(ask, typingPause, allViews); };
$("input").onkeydown = event => { if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) ask(allViews); };
$("options").onchange = () => ask([showRewrite]);
$("open").onclick = () => $("file").click();
$("file").onchange = async ({target}) => { await open(target.files[0]); target.value = ""; };

const bringsFile = event => event.dataTransfer.types.includes("Files");
document.ondragover = event => {
  if (!bringsFile(event) && event.target === $("input")) return;
  event.preventDefault();
  $("form").classList.add("target");
};
document.ondragleave = () => $("form").classList.remove("target");
document.ondrop = event => {
  $("form").classList.remove("target");
  if (!bringsFile(event) && event.target === $("input")) return;
  event.preventDefault();
  if (bringsFile(event)) open(event.dataTransfer.files[0]);
  else load(event.dataTransfer.getData("text/plain") || $("input").value);
};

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

for (const [name, text] of Object.entries(examples)) {
  const button = el("button", "link", name);
  button.type = "button";
  button.onclick = () => load(text);
  $("examples").append(button);
}
load($("input").value || examples["a story"]);
