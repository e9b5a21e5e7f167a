// Saves the result that is on show.
import {post} from "./api.js";
import {$, element} from "./shared.js";
import {start} from "./task.js";

function save(blob, source, ending) {
  const stem = source.name?.replace(/(?<=.)\.\w+(\.gz|\.zstd?)?$/i, "") ?? "limeric";
  const link = Object.assign(element("a"), {href: URL.createObjectURL(blob), download: stem + ending});
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}

export function offerDownloads({source, options, json, rewritten}) {
  const suffix = {text: "txt", html: "txt", markdown: "md"}[source.from] ?? source.from;
  $("save-json").onclick = () => save(json, source, "-entities.json");
  $("save-text").onclick = () => save(new Blob([rewritten]), source, `-rewritten.${suffix}`);
  $("save-report").onclick = () => start("Making the report", async task => {
    const {body} = await post("page/report", source, options, task);
    save(body, source, "-entities.html");
  });
}
