// The view that replays the shifts and reduces.
import {chip, mark, percent, reveal, tint} from "./dom.js";
import {$, counted, element, fill} from "./shared.js";

const shownChains = 8, shownMentions = 5;

let decisions = [], nodes = [];

export function showSteps(result) {
  decisions = result.decisions ?? [];
  nodes = [];
  mark($("stepped"), result.text, decisions.map((d, step) => ({...d, step})), d => {
    const node = nodes[d.step] = tint(element("span", "mention"), d.entity);
    node.onclick = event => { event.stopPropagation(); go(d.step); };
    return node;
  });
  $("step").max = Math.max(0, decisions.length - 1);
  $("stepper").hidden = decisions.length === 0;
  if (decisions.length > 0) return showStep(0);
  $("move").textContent = `This text ${result.decisions ? "has no mentions" : "is too long to step through"}.`;
  $("forest").replaceChildren();
}

$("step").oninput = () => go($("step").valueAsNumber);
$("back").onclick = () => go($("step").valueAsNumber - 1);
$("forward").onclick = () => go($("step").valueAsNumber + 1);

// forestAfter returns each chain's decisions, the most recently touched chain first.
function forestAfter(step) {
  const forest = new Map();
  for (const d of decisions.slice(0, step + 1)) {
    const own = forest.get(d.chain) ?? [];
    for (const merged of d.merged ?? []) {
      own.unshift(...forest.get(merged) ?? []);
      forest.delete(merged);
    }
    own.push(d);
    forest.delete(d.chain);
    forest.set(d.chain, own);
  }
  return [...forest.values()].reverse();
}

function go(step) {
  if (!decisions[step]) return;
  showStep(step);
  reveal(nodes[step], $("stepping"));
}

function showStep(step) {
  const d = decisions[step];
  $("step").value = step;
  $("step").ariaValueText = `${step + 1} of ${decisions.length}`;
  $("back").ariaDisabled = step === 0;
  $("forward").ariaDisabled = step === decisions.length - 1;
  nodes.forEach((node, i) => {
    node.classList.toggle("unread", i > step);
    node.classList.toggle("kin", i <= step && decisions[i].chain === d.chain);
    node.ariaCurrent = i === step ? "step" : null;
  });

  const own = text => chip(text, d.entity);
  const outcome = d.move === "shift" ? [" starts an entity"] : [" joins ", own(d.rivals[0]?.name ?? "an entity")];
  $("move").replaceChildren(element("span", "quiet", `${step + 1} of ${decisions.length}`),
    element("span", `move ${d.move}`, d.move), element("span", "", own(d.text), ...outcome));

  const forest = forestAfter(step);
  const rows = forest.slice(0, shownChains).map(chain => chainRow(chain, d));
  const older = forest.length - shownChains;
  if (older > 0) rows.push(element("li", "quiet", `and ${counted(older, "older entity", "older entities")}`));
  fill($("forest"), rows);
}

function chainRow(own, current) {
  const {chain, entity} = own.at(-1);
  const chips = own.slice(-shownMentions).map(d => element("span", "chip", d.text));
  if (own.length > shownMentions) chips.unshift(element("span", "quiet", `+${own.length - shownMentions}`));
  const rival = current.rivals.find(r => r.chain === chain);
  const excluded = current.ruled_out.find(e => e.chain === chain);
  const verdict = element("span", "figure", rival ? percent(rival.probability) : excluded ? "ruled out" : "");
  if (excluded) verdict.title = excluded.rule;
  return tint(element("li", "chain", element("span", "", ...chips), verdict), entity);
}
