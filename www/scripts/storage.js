// The page's state in sessionStorage, so that it survives Back and a reload. Storage may be blocked or full,
// and the page then works without it.

const KEY_PREFIX = `csv-preflight-demo:${location.pathname}:`;

export function loadState(key) {
  try {
    return JSON.parse(sessionStorage.getItem(KEY_PREFIX + key)) ?? undefined;
  } catch {
    return undefined;
  }
}

export function saveState(key, value) {
  try {
    // Removed first, so that a failed write leaves no outdated value.
    sessionStorage.removeItem(KEY_PREFIX + key);
    sessionStorage.setItem(KEY_PREFIX + key, JSON.stringify(value));
  } catch {
    // The state then lasts only as long as the page.
  }
}
