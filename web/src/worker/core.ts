// The library's core, behind core/exports.cpp.
import { inflateImports } from "./inflate";

interface Calls {
  open(pane: number): number;
  feed(pane: number): number;
  close(pane: number): number;
  lines(pane: number, input: number, first: number, count: number): number;
  answer(): number;
  everyFact(machine: number): number;
  compare(a: number, b: number): number;
  write(format: number): number;
}

interface Exports extends Calls {
  memory: WebAssembly.Memory;
  _initialize(): void;
  request(size: number): number;
  replyData(): number;
  replySize(): number;
  clear(pane: number): void;
}

async function unpackedCore(): Promise<ArrayBuffer> {
  const packed = Uint8Array.from(atob(PACKED_CORE), (character) => character.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export class Core {
  private constructor(private readonly exports: Exports) {
    exports._initialize();
  }

  static async load(): Promise<Core> {
    // The C library asks for a system, but the core never uses one.
    const noSystem = new Proxy({}, { get: () => () => 0 });
    const { instance } = await WebAssembly.instantiate(await unpackedCore(), {
      script: inflateImports((): ArrayBuffer => exports.memory.buffer),
      env: noSystem,
      wasi_snapshot_preview1: noSystem,
    });
    const exports = instance.exports as unknown as Exports;
    return new Core(exports);
  }

  clear(pane: number): void {
    this.exports.clear(pane);
  }

  /** Sets the bytes for the next call. */
  send(bytes: Uint8Array): this {
    const address = this.exports.request(bytes.length);
    new Uint8Array(this.exports.memory.buffer, address).set(bytes);
    return this;
  }

  /** The reply is valid until the next call. Throws the core's own message. */
  call(work: (calls: Calls) => number): Uint8Array<ArrayBuffer> {
    const succeeded = work(this.exports) !== 0;
    const reply = new Uint8Array(
      this.exports.memory.buffer,
      this.exports.replyData(),
      this.exports.replySize(),
    );
    if (!succeeded) throw new Error(new TextDecoder().decode(reply));
    return reply;
  }

  text(work: (calls: Calls) => number): string {
    return new TextDecoder().decode(this.call(work));
  }
}
