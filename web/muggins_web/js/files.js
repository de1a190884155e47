// Reading the routes that answer with text, and saving it. A plain link could carry no key.

import { Problem } from "./api.js";
import { html } from "./dom.js";

// A phone may ask where to put the file before it reads it.
const KEPT_FOR = 60000;

/**
 * It is asked for once, since someone is waiting and can press again.
 * @param {string} path
 * @param {{key?: string, signal?: AbortSignal}} [access]
 * @returns {Promise<{text: string, link: string}>}
 */
export async function readText(path, { key, signal } = {}) {
  const headers = new Headers(key ? { Authorization: `Bearer ${key}` } : {});
  let problem = { code: "unreachable", detail: "There was no answer" };
  try {
    const response = await fetch(`v1/${path}`, { headers, signal });
    const link = response.headers.get("Link") ?? "";
    if (response.ok) return { text: await response.text(), link };
    problem = await response.json();
  } catch {
    signal?.throwIfAborted();
  }
  throw new Problem(problem);
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string[]} parts
 */
export function saveFile(name, type, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: `${type};charset=utf-8` }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
}
