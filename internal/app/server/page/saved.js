// Keeps values through a reload. They belong to this tab, and go when it closes.

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`limeric.${key}`));
  } catch {
    return null; // The browser forbids storage.
  }
}

// remember reports whether it could. Where it could not, no older value stays to pass for this one.
export function remember(key, value) {
  try {
    sessionStorage.removeItem(`limeric.${key}`);
    sessionStorage.setItem(`limeric.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
