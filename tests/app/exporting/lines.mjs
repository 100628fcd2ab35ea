// Answers each line of JSON with the bare WebAssembly module, so that even a line that is no JSON reaches it.
import { readFileSync } from "node:fs";

const host = { milliseconds: () => Date.now() };
const wasm = (await WebAssembly.instantiate(readFileSync(process.argv[2]), { host })).instance.exports;
const engine = wasm.quintain_open();
let waiting = Buffer.alloc(0);
for await (const chunk of process.stdin) {
  waiting = Buffer.concat([waiting, chunk]);
  for (let end; (end = waiting.indexOf("\n")) >= 0; waiting = waiting.subarray(end + 1)) {
    const room = wasm.quintain_reserve(end + 1);
    new Uint8Array(wasm.memory.buffer).set(Buffer.concat([waiting.subarray(0, end), Buffer.alloc(1)]), room);
    const start = wasm.quintain_call(engine, room);
    const memory = Buffer.from(wasm.memory.buffer);
    process.stdout.write(Buffer.concat([memory.subarray(start, memory.indexOf(0, start)), Buffer.from("\n")]));
  }
}
