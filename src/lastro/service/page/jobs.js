// Long work on the server. It sends a line of JSON at each step, and stops when we hang up.
export const setup = JSON.parse(document.getElementById("setup").textContent);
export const say = (key, values = {}) =>
  setup.words[key].replace(/{(\w+)}/g, (_, name) => values[name]);
export const address = (path) => `${path}?lang=${document.documentElement.lang}`;

// An error whose message is a sentence for the user.
export class Problem extends Error {}

async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = read.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function outcome(path, body, signal, onProgress) {
  const response = await fetch(address(path), { method: "POST", body, signal });
  if (response.status === 403) throw new Problem(say("wrong_address"));
  if (!response.ok) throw new Problem((await response.json()).error);
  for await (const event of events(response)) {
    if (event.problem) throw new Problem(event.problem);
    if (!event.progress) return event;
    onProgress(event);
  }
  throw new Problem(say("unreachable"));
}

// Shows the progress in `panel`, whose button or Escape cancels. Gives null if it was cancelled.
export async function runJob(panel, path, makeBody = () => null) {
  const [bar, status, cancel] = ["progress", "p", "button"].map((tag) => panel.querySelector(tag));
  const controller = new AbortController();
  const show = ({ progress, share }) => {
    status.textContent = progress;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  };
  cancel.onclick = () => controller.abort();
  panel.onkeydown = (event) => void (event.key === "Escape" && controller.abort());
  panel.hidden = false;
  show({ progress: say("at_start") });
  cancel.focus();
  try {
    return await outcome(path, await makeBody(), controller.signal, show);
  } catch (error) {
    if (controller.signal.aborted) return null;
    throw error instanceof Problem ? error : new Problem(say("unreachable"));
  } finally {
    panel.hidden = true;
  }
}
