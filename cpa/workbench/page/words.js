// Numbers and labels in words.

export const SUFFIXES = { a: "anomalous argument", c: "coercion", f: "figurative", s: "unusual syntax" };
export const OUTSIDE = { u: "A use of the verb that fits no pattern", x: "Not a use of the verb" };

export const number = new Intl.NumberFormat("en").format;
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(100 * share)}%`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const named = (lines) => (lines.length === 1 ? `line ${lines[0].id}` : counted(lines.length, "line"));
