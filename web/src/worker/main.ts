// Parses away from the page's own thread.
import bandwidthTest from "../../../testdata/captures/h100/bandwidthTest.txt";
import deviceQuery from "../../../testdata/captures/h100/deviceQuery.txt";
import fullQuery from "../../../testdata/captures/h100/nvidia-smi-q.txt";
import forumThread from "../../../testdata/damage/forum-thread.txt";
import { examples } from "../examples";
import {
  type Details,
  formats,
  type Input,
  type Jobs,
  type Lines,
  type PaneInputs,
  type Reply,
  type Request,
} from "../protocol";
import { Core } from "./core";

const sliceBytes = 1 << 20;

function reply(message: Reply): void {
  self.postMessage(message);
}

async function* slicesOf(content: Input["content"]): AsyncGenerator<Uint8Array> {
  if (typeof content === "string") {
    yield new TextEncoder().encode(content);
    return;
  }
  for (let at = 0; at < content.size; at += sliceBytes)
    yield new Uint8Array(await content.slice(at, at + sliceBytes).arrayBuffer());
}

function jobsOf(core: Core): Omit<Jobs, "sample"> {
  const loadedVersions = new Map<number, number>();
  let latestReading = 0;

  async function read(panes: PaneInputs[]): Promise<string | null> {
    const reading = ++latestReading;
    const changed = [...panes.entries()].filter(
      ([pane, { version }]) => loadedVersions.get(pane) !== version,
    );
    const total = changed
      .flatMap(([, { inputs }]) => inputs)
      .reduce((sum, { content }) => sum + (typeof content === "string" ? content.length : content.size), 0);
    let done = 0;
    for (const [pane, { version, inputs }] of changed) {
      loadedVersions.delete(pane);
      core.clear(pane);
      for (const { name, content } of inputs) {
        core.send(new TextEncoder().encode(name)).call((calls) => calls.open(pane));
        for await (const slice of slicesOf(content)) {
          if (reading !== latestReading) return null;
          core.send(slice).call((calls) => calls.feed(pane));
          reply({ progress: (done += slice.length) / total });
        }
        if (reading !== latestReading) return null;
        core.call((calls) => calls.close(pane));
      }
      loadedVersions.set(pane, version);
    }
    return core.text((calls) => calls.answer());
  }

  return {
    read,
    details: () => JSON.parse(core.text((calls) => calls.details())) as Details,
    everyFact: (machine) => core.text((calls) => calls.everyFact(machine)),
    lines: (pane, input, first, count) =>
      JSON.parse(core.text((calls) => calls.lines(pane, input, first, count))) as Lines,
    compare: (a, b) => core.text((calls) => calls.compare(a, b)),
    write: (format) => new Blob([core.call((calls) => calls.write(formats[format]))]),
  };
}

/** The browser compiles a function when it first runs, which takes far longer than reading a paste. */
async function warmUp(jobs: Omit<Jobs, "sample">, content: string, round: number): Promise<string> {
  const lead = await jobs.read([{ version: -1 - round, inputs: [{ name: "warm-up", content }] }]);
  const { second, cards } = jobs.details();
  return [lead, second, cards].join("");
}

async function start(): Promise<Jobs> {
  const jobs = jobsOf(await Core.load());
  const wrappedAndNumbered = (deviceQuery + bandwidthTest)
    .replace(/.{60}/g, "$&\n")
    .split("\n")
    .map((line, index) => `${index + 1} ${line}`)
    .join("\n");
  const texts = [...Object.values(examples), deviceQuery, fullQuery, forumThread, wrappedAndNumbered];
  let sample = "";
  for (const [round, text] of [...texts, texts.join("\n")].entries())
    sample = await warmUp(jobs, text, round);
  return { ...jobs, sample: () => sample };
}

const started = start();

self.onmessage = async ({ data: request }: MessageEvent<Request>): Promise<void> => {
  try {
    const job = (await started)[request.job] as (...values: Request["arguments"]) => unknown;
    reply({ id: request.id, result: await job(...request.arguments) });
  } catch (error) {
    reply({ id: request.id, error: error instanceof Error ? error.message : String(error) });
  }
};
