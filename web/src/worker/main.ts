// Parses away from the page's own thread.
import {
  type Answer,
  formats,
  type Input,
  type Jobs,
  type Lines,
  type PaneInputs,
  type Reply,
  type Request,
} from "../protocol";
import { Core } from "./core";
import { warmUpTexts } from "./warm_up";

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

  async function read(panes: PaneInputs[]): Promise<Answer | null> {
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
    return JSON.parse(core.text((calls) => calls.answer())) as Answer;
  }

  return {
    read,
    everyFact: (machine) => core.text((calls) => calls.everyFact(machine)),
    lines: (pane, input, first, count) =>
      JSON.parse(core.text((calls) => calls.lines(pane, input, first, count))) as Lines,
    compare: (a, b) => core.text((calls) => calls.compare(a, b)),
    write: (format) => new Blob([core.call((calls) => calls.write(formats[format]))]),
  };
}

async function start(): Promise<Jobs> {
  const jobs = jobsOf(await Core.load());
  let sample = "";
  for (const [round, content] of warmUpTexts().entries()) {
    const answer = await jobs.read([{ version: -1 - round, inputs: [{ name: "warm-up", content }] }]);
    if (answer) sample = answer.verdict + answer.cards;
  }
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
