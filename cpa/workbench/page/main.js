// The start of a verb's page.

import { inTurn } from "./api.js";
import { $ } from "./dom.js";
import { drawDetail } from "./draw-detail.js";
import { drawDialog } from "./draw-dialog.js";
import { drawEntry } from "./draw-entry.js";
import { drawFrame } from "./draw-frame.js";
import { drawList, focusList } from "./draw-list.js";
import { markStart } from "./history.js";
import { onKey } from "./keys.js";
import { hasUnsavedWork, recall, remember } from "./memory.js";
import { closeDialog, onChange, state } from "./state.js";
import { findNearest, poll, refresh } from "./sync.js";

onChange(() => {
  const { reveal } = state;
  state.reveal = null;
  drawDialog();
  drawFrame();
  drawEntry(reveal);
  drawDetail();
  drawList(reveal);
  if (reveal === "list" && document.activeElement.matches("body, aside")) focusList();
  findNearest();
});

document.onkeydown = onKey;
$("list").onscroll = () => drawList();
new ResizeObserver(() => drawList()).observe($("list"));
$("dialog").oncancel = () => closeDialog();
window.onbeforeunload = (event) => {
  if (hasUnsavedWork()) event.preventDefault();
};
window.onpagehide = () => remember($("list").scrollTop);

focusList();
await inTurn(refresh);
markStart();
if (state.book) await recall();
poll();
