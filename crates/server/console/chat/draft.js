// What a person has written and attached but not sent. It outlives a reload, and stays within the tab.

/** @typedef {{name: string, media_type: string, size: number, data?: string}} Attachment */

/** By conversation. Here files have their data even where the browser's storage has no room for it. @type {Map<string, Attachment[]>} */
const attached = new Map();

/** @param {string} key @param {string} value */
function store(key, value) {
  try {
    if (value) sessionStorage.setItem(key, value);
    else sessionStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} id */
export function draftOf(id) {
  const [textKey, filesKey] = [`draft ${id}`, `files ${id}`];
  return {
    get text() {
      return sessionStorage.getItem(textKey) ?? "";
    },
    set text(text) {
      store(textKey, text);
    },
    /** @returns {Attachment[]} */
    get files() {
      if (!attached.has(id)) attached.set(id, JSON.parse(sessionStorage.getItem(filesKey) ?? "[]"));
      return attached.get(id) ?? [];
    },
    set files(files) {
      attached.set(id, files);
      // With their names at least, the page can ask for them again.
      if (!store(filesKey, files.length ? JSON.stringify(files) : ""))
        store(filesKey, JSON.stringify(files.map(({ data, ...rest }) => rest)));
    },
  };
}

/** @param {File} file @returns {Promise<Attachment>} */
export function attachment(file) {
  const { name, size } = file;
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ name, size, media_type: file.type || "text/plain", data: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}
