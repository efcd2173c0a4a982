// What a page keeps on the device: unsent edits, refused text and drafts of forms.
"use strict";

const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// Records of this page in localStorage. Each has a key to itself, so that tabs never write over each other's.
class StoredRecords {
  isWorking = true;

  // With a `page` of "", they are the whole site's.
  constructor(name, page = location.pathname) {
    this.prefix = `forcebuilder:${name}:${page}:`;
  }

  // On every page of the site.
  static removeEverywhere(name) {
    try {
      for (const key of Object.keys(localStorage)) if (key.startsWith(`forcebuilder:${name}:`)) localStorage.removeItem(key);
    } catch {
      // Storage is turned off.
    }
  }

  all() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      return keys.map((key) => JSON.parse(localStorage[key])).sort((one, other) => one.made - other.made);
    } catch {
      return [];
    }
  }

  put(id, record) {
    try {
      localStorage.setItem(this.prefix + id, JSON.stringify(record));
    } catch {
      this.isWorking = false;
    }
  }

  remove(id) {
    try {
      localStorage.removeItem(this.prefix + id);
    } catch {
      // It was never stored.
    }
  }

  // Calls `listener(id, record)` when another tab stores one, or with null when it removes one.
  watch(listener) {
    window.addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(this.prefix)) listener(key.slice(this.prefix.length), JSON.parse(newValue));
    });
  }
}
