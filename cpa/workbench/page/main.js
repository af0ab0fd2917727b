// The start of a verb's page. There is no build step, and no library.
//
// All that the page knows is in one object, `state`. Whatever changes it calls `changed()`, and the
// page is then drawn again from it.
//
//   state, lookups, counts          the state, and what is read from it
//   api, sync, tab-storage          calls to the server, keeping up with it, and surviving a reload
//   tabs, grouping, orders          which lines are shown, in which groups and in what order
//   view, following                 arranging them, and keeping their numbers up to date
//   input, keys                     the focus, the cursor and the modes; what each key means
//   prose                           taking back what text did, if it was typed with no box open
//   labelling, saving               labels, notes and example marks
//   editor, entry-changes           work on the patterns, with `completion`
//   sketch                          the word sketch beside the list
//   article                         the entry as it will be published
//   dismissing                      gaps and warnings that are to be reported no more
//   history, repairs                undo and redo; labels that are in doubt or lost
//   draw-*                          each part of the page, with `dom` and `words`

import { inTurn } from "./api.js";
import { byId } from "./dom.js";
import { drawDetail } from "./draw-detail.js";
import { drawDialog } from "./draw-dialog.js";
import { drawEditor } from "./draw-editor.js";
import { drawEntry } from "./draw-entry.js";
import { drawFrame } from "./draw-frame.js";
import { drawList } from "./draw-list.js";
import { drawNotices } from "./draw-notices.js";
import { noteStepsAtStart } from "./history.js";
import { focusList, onFocus, reclaimFocus } from "./input.js";
import { onKey } from "./keys.js";
import { endRun } from "./prose.js";
import { closeDialog, onChange, state } from "./state.js";
import { fetchNearestLines, poll, refresh } from "./sync.js";
import { hasUnsavedWork, restoreTab, storeTab } from "./tab-storage.js";

function draw() {
  const { reveal } = state;
  state.reveal = null;
  drawDialog();
  drawFrame();
  drawNotices();
  drawEntry(reveal);
  drawDetail();
  drawEditor(reveal);
  drawList(reveal);
  if (reveal === "list") reclaimFocus();
  fetchNearestLines();
}

onChange(draw);
document.onkeydown = onKey;
document.addEventListener("focusin", onFocus);
document.addEventListener("pointerdown", endRun);
byId("list").onscroll = () => drawList();
new ResizeObserver(() => drawList("line")).observe(byId("list"));
byId("dialog").oncancel = () => closeDialog();
window.onbeforeunload = (event) => {
  if (hasUnsavedWork()) event.preventDefault();
};
window.onpagehide = () => storeTab(byId("list").scrollTop);

focusList();
await inTurn(refresh);
noteStepsAtStart();
if (state.session) await restoreTab();
poll();
