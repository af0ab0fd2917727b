// Giving the focus back to the list, since the keys label only while it is there.

import { byId } from "./dom.js";

/** Gives the list the focus. */
export function focusList() {
  byId("list").focus();
}

/** A click handler that gives the list the focus, and then runs `action`. */
export function fromList(action) {
  return () => {
    focusList();
    action();
  };
}
