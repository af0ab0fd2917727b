// The start of a verb's page. There is no build step, and no library.
//
// All that the page knows is in one object, `state`. Whatever changes it calls `changed()`, and the
// page is then drawn again from it.
//
//   state, lookups, counts          the state, and what is read from it
//   api, sync, tab-storage          calls to the server, keeping up with it, and surviving a reload
//   view, grouping, following       which lines are shown, and in which groups
//   cursor, keys, focus             moving about
//   labelling, saving               labels, notes and example marks
//   editor, entry-changes           work on the patterns, with `completion`
//   history, repairs                undo and redo; labels that are in doubt or lost
//   draw-*                          each part of the page, with `dom` and `words`

import { inTurn } from "./api.js";
import { byId } from "./dom.js";
import { drawDetail } from "./draw-detail.js";
import { drawDialog } from "./draw-dialog.js";
import { drawEntry } from "./draw-entry.js";
import { drawFrame } from "./draw-frame.js";
import { drawList } from "./draw-list.js";
import { drawNotices } from "./draw-notices.js";
import { focusList } from "./focus.js";
import { noteStepsAtStart } from "./history.js";
import { onKey } from "./keys.js";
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
  drawList(reveal);
  if (reveal === "list" && document.activeElement.matches("body, aside")) focusList();
  fetchNearestLines();
}

onChange(draw);
document.onkeydown = onKey;
byId("list").onscroll = () => drawList();
new ResizeObserver(() => drawList()).observe(byId("list"));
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
