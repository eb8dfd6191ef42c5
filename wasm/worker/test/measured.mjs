// The Worker, with a header that tells how large its WebAssembly memory grew.
import worker from "./worker.mjs";

let memory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(module, imports) {
    super(module, imports);
    memory = this.exports.mem;
  }
};

export default {
  async fetch(request, env, context) {
    const response = await worker.fetch(request, env, context);
    const measured = new Response(await response.arrayBuffer(), response);
    measured.headers.set("memory", memory.buffer.byteLength);
    return measured;
  },
};
