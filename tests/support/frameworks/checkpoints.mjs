import { deserialize, serialize } from "node:v8";
import { MemorySaver } from "@langchain/langgraph";
import { load, request, save } from "./worker.mjs";

export const config = { configurable: { thread_id: request.thread }, durability: "sync" };

/** Writes each change to a file. LangGraph's SQLite saver would need a native module. */
export class FileSaver extends MemorySaver {
  constructor() {
    super();
    if (load()) Object.assign(this, deserialize(load()));
  }

  async put(...args) {
    const config = await super.put(...args);
    this.#save();
    return config;
  }

  async putWrites(...args) {
    await super.putWrites(...args);
    this.#save();
  }

  #save() {
    save(serialize({ storage: this.storage, writes: this.writes }));
  }
}
