// Speaks to the server, and puts its failures in plain words.
import {number} from "./shared.js";

// Problem is a failure whose message is for the visitor.
export class Problem extends Error {}

const unreachable = "The server cannot be reached. Check that it is still running.";
const problems = {
  busy: "The server is busy with other texts. Give it a moment.",
  timeout: "That took longer than the server allows. Try a shorter text, or a faster model.",
  forbidden: "The server does not answer at this address. Whoever runs it has to start it with --allow.",
  internal: "Something went wrong in Limeric itself. Another text may still work.",
};

let limits;

function tooLarge() {
  const [unit, name] = limits.body >= 2 ** 20 ? [2 ** 20, "MB"] : [2 ** 10, "KB"];
  const size = `${number(Math.floor(10 * limits.body / unit) / 10)} ${name}`;
  return `That is too much for this server, which takes up to ${size} at a time. Send it in smaller parts.`;
}

// plain leaves the advice about flags out of a message that the command would print.
export function plain(message) {
  const advice = message.includes("--encoding") ? " If any letters are wrong, save the file as UTF-8." : "";
  return `${message.replace(/(?<=.{20}): [^:]*--[a-z].*$|, [^,]*--[a-z].*$/s, "")}.${advice}`;
}

async function problemIn(response) {
  const {error} = await response.json().catch(() => ({})); // A proxy may have answered.
  if (response.status === 413 && limits && (!error || /bytes|MiB/.test(error.message))) return tooLarge();
  if (!error?.code) return unreachable;
  const failure = error.code === "invalid_option" ? "The server cannot do that." : "That cannot be read.";
  return problems[error.code] ?? `${failure} ${plain(error.message)}`;
}

// call returns the body of the answer as a Blob, and its warnings.
async function call(path, init) {
  let response;
  try {
    response = await fetch(path, init);
    if (response.ok) return {body: await response.blob(), warnings: response.headers.get("Limeric-Warning") ?? ""};
  } catch {
    throw new Problem(unreachable);
  }
  throw new Problem(await problemIn(response));
}

export const get = async (path, init) => JSON.parse(await (await call(path, init)).body.text());

// canExplain reports whether a text is short enough for that. Explanations are about a hundred times its size.
export async function canExplain(text, signal) {
  const longest = 50_000;
  limits ??= await get("page/limits", {signal});
  return text.length <= longest && new Blob([text.replaceAll("\n", "\r\n")]).size <= limits.explained;
}

// bodyOf sends a file that has not been edited as it is, since it may hold more than its text.
function bodyOf({file, name, text, from}, options) {
  if (!file && from === "text") {
    return new Blob([JSON.stringify({id: name || undefined, text, options})], {type: "application/json"});
  }
  const form = new FormData();
  form.set("file", file ?? new Blob([text]), name || "text");
  form.set("options", JSON.stringify(file ? options : {...options, from}));
  return form;
}

// post sends a source. While the server works on it, task.advance hears the share that is done.
export async function post(path, source, options, task) {
  const {signal} = task, pollEvery = 500;
  limits ??= await get("page/limits", {signal});
  if ((source.file?.size ?? source.text.length) > limits.body) throw new Problem(tooLarge());
  const headers = {"Limeric-Ticket": crypto.getRandomValues(new Uint32Array(4)).join("-")};
  // Whatever fails a poll fails the request too, which tells of it.
  const poll = () => get("page/progress", {headers, signal}).then(({share}) => share && task.advance(share), () => {});
  const polling = setInterval(poll, pollEvery);
  try {
    return await call(path, {method: "POST", headers, body: bodyOf(source, options), signal});
  } finally {
    clearInterval(polling);
  }
}

// parseResult turns offsets in code points, which a download keeps, into those of JavaScript's strings.
export function parseResult(json) {
  const result = JSON.parse(json), units = [0];
  if (!/[\u{10000}-\u{10ffff}]/u.test(result.text)) return result;
  for (const character of result.text) units.push(units.at(-1) + character.length);
  return JSON.parse(json, (key, value) => key === "start" || key === "end" ? units[value] : value);
}
