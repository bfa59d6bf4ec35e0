// What the browser keeps for the next visit. It may refuse, and then nothing is kept.

/**
 * Those of the kept values that have the names and types of `defaults`, and else the defaults.
 * @template {object} T
 * @param {string} name
 * @param {T} defaults
 * @returns {T}
 */
export function recall(name, defaults) {
  try {
    const kept = JSON.parse(localStorage.getItem(`worldtree.${name}`) ?? "{}");
    const entries = Object.entries(defaults).map(([key, usual]) => [key, typeof kept[key] === typeof usual ? kept[key] : usual]);
    return Object.fromEntries(entries);
  } catch {
    return defaults;
  }
}

/**
 * @param {string} name
 * @param {object} values
 */
export function keep(name, values) {
  try {
    localStorage.setItem(`worldtree.${name}`, JSON.stringify({ ...JSON.parse(localStorage.getItem(`worldtree.${name}`) ?? "{}"), ...values }));
  } catch {
    console.warn("This browser keeps nothing for the next visit.");
  }
}
