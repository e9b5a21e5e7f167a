// The view of the coloured text, its entities, and why a mention was linked.
import {$, el, fill, mark, meter, moveFor, percent, tint} from "./dom.js";

let result, mentions = [], selected;

export function showEntities(next) {
  result = next;
  mentions = [];
  const spans = [
    ...result.entities.flatMap(entity => entity.mentions.map(m => ({...m, entity}))),
    ...(result.split_antecedents ?? []).filter(group => !result.entities.some(e => e.mentions.some(m => same(m, group)))),
  ];
  mark($("marked"), result.text, spans, mention => {
    const node = mention.node = tint(el("span", "mention"), mention.entity?.id);
    node.dataset.number = mention.entity ? mention.entity.id + 1 : "+";
    node.role = "button";
    node.tabIndex = -1;
    node.onclick = event => { event.stopPropagation(); select(mention); };
    mentions.push(mention);
    return node;
  });
  fill($("entity-list"), result.entities.map(entityRow));
  selected = undefined;
  if (mentions.length === 0) {
    $("why").replaceChildren(el("p", "quiet", "Nothing in this text is mentioned twice."));
    return;
  }
  select(mentions.find(m => m.kind === "pronoun" && m.confidence) ?? mentions[0]);
}

$("marked").onkeydown = event => {
  const to = moveFor(event, mentions.indexOf(selected), mentions.length);
  if (to !== undefined) select(mentions[to]).focus();
  if (event.key === " ") event.preventDefault();
};

const same = (a, b) => a.start === b.start && a.end === b.end;
const nameOf = entity => entity.name ?? entity.mentions[0].text;

function entityRow(entity) {
  const facts = [entity.type, entity.gender, entity.number].filter(Boolean).join(" · ");
  const row = tint(el("button", "entity", el("span", "badge", entity.id + 1), el("b", "", nameOf(entity)),
    el("span", "quiet", facts), el("span", "quiet times", `×${entity.mentions.length}`)), entity.id);
  // Each press goes on to the entity's next mention.
  row.onclick = () => {
    const own = mentions.filter(m => m.entity === entity);
    select(own[(own.indexOf(selected) + 1) % own.length]).scrollIntoView({block: "nearest"});
  };
  return el("li", "", row);
}

function select(mention) {
  if (selected) selected.node.tabIndex = -1;
  selected?.node.removeAttribute("aria-current");
  selected = mention;
  mention.node.tabIndex = 0;
  mention.node.ariaCurrent = "true";
  for (const other of mentions) other.node.classList.toggle("kin", other.entity !== undefined && other.entity === mention.entity);
  fill($("why"), explain(mention).filter(Boolean));
  return mention.node;
}

function explain(mention) {
  const chip = (text, entity) => tint(el("span", "chip", text), entity);
  const self = chip(mention.text, mention.entity?.id);
  const group = result.split_antecedents?.find(g => same(g, mention));
  if (group) {
    const members = group.members.flatMap((m, i) => [i > 0 && " and ", chip(m.name ?? "someone unnamed", m.entity)]);
    return [el("h2", "", self, " means ", ...members), el("p", "quiet", `No one phrase names them. ${percent(group.confidence)} sure.`)];
  }
  const decision = result.decisions?.find(d => same(d, mention));
  const starts = decision ? decision.move === "shift" : !mention.confidence;
  const heading = el("h2", "", self, ...(starts ? [" starts an entity"] : [" is ", chip(nameOf(mention.entity), mention.entity.id)]));
  if (!decision) return [heading, el("p", "quiet", "This text is too long for explanations. Try a part of it.")];

  const entityOf = chain => result.decisions.find(d => d.chain === chain)?.entity;
  const rest = Math.max(0, 1 - decision.rivals.reduce((sum, r) => sum + r.probability, 0));
  const rivals = decision.rivals.filter((r, i) => i < 2 || r.probability >= 0.005).map(r => tint(el("li", "", el("span", "", r.name), meter(r.probability), el("span", "figure", percent(r.probability))), entityOf(r.chain)));
  rivals.push(tint(el("li", "", el("i", "", "something else"), meter(rest), el("span", "figure", percent(rest))), null));
  return [
    heading,
    decision.rule && el("p", "rule", `By rule: ${decision.rule}.`),
    ...(decision.rivals.length > 0 ? section("Who competed", "bars", rivals) : [el("p", "quiet", "No earlier entity could be meant.")]),
    ...section("What decided it", "reasons", decision.reasons.map(reasonRow)),
    ...section("Ruled out", "excluded", decision.ruled_out.map(e => el("li", "", el("b", "", e.name), el("span", "quiet", ` — ${e.rule}`)))),
  ];
}

const section = (title, className, rows) => rows.length > 0 ? [el("h3", "", title), el("ul", className, ...rows)] : [];

function reasonRow({text, weight}) {
  const figure = el("span", `figure ${weight < 0 ? "against" : "for"}`, `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(1)}`);
  figure.title = "Log odds";
  return el("li", "", el("span", "", text), figure);
}
