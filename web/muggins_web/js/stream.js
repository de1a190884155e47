// Server-sent events, read with `fetch` because an `EventSource` can't send a token.

// The service sends a heartbeat well within this.
const LONGEST_SILENCE = 40_000;

/**
 * Resolves when the stream ends, for whatever reason. It also ends when the page is hidden: a
 * browser has only six connections to a host, for all its tabs.
 * @param {string} url
 * @param {import("./api.js").Options} options
 * @param {(data: any) => void} hear
 */
export async function readStream(url, { token, signal }, hear) {
  if (signal?.aborted || document.hidden) return;
  const reading = new AbortController();
  const stop = () => reading.abort();
  const meanwhile = { signal: reading.signal };
  signal?.addEventListener("abort", stop, meanwhile);
  document.addEventListener("visibilitychange", stop, meanwhile);
  addEventListener("offline", stop, meanwhile);

  let silence = setTimeout(stop, LONGEST_SILENCE);
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const response = await fetch(url, { headers, signal: reading.signal }).catch(() => null);
  const reader = response?.ok ? response.body?.getReader() : undefined;
  const decoder = new TextDecoder();
  try {
    for (let rest = ""; ; ) {
      const chunk = await reader?.read().catch(() => null);
      if (!chunk?.value || reading.signal.aborted) return;
      clearTimeout(silence);
      silence = setTimeout(stop, LONGEST_SILENCE);
      const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) hear(JSON.parse(line.slice(5)));
    }
  } finally {
    clearTimeout(silence);
    stop();
  }
}
