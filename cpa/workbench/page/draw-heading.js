// The heading of a group in the list.

import { dismissGap } from "./dismissing.js";
import { button, h } from "./dom.js";
import { adoptDraft, widenPattern } from "./editor.js";
import { focusList } from "./input.js";
import { labelGroup, setGroupLabel } from "./labelling.js";
import {
  countModelLabelled,
  currentRow,
  descriptionOf,
  hasOpenDraft,
  labelOfGroup,
  patternOf,
} from "./lookups.js";
import { undecidedLines } from "./tabs.js";
import { counted, joinWithDots, kindOfDraft, modelLabelled } from "./words.js";

/** A heading's words: a short `badge`, the `title`, and a `gloss` for the second line. */
export function headingText(group) {
  if (hasOpenDraft(group)) {
    const { draft } = group;
    return { badge: kindOfDraft(draft), title: draft.text, gloss: draft.implicature };
  }
  const label = group.oldLabel || labelOfGroup(group);
  if (group.title) {
    const gloss = label ? `${label}: ${descriptionOf(label)}` : "";
    return { badge: "", title: group.title, gloss };
  }
  return {
    badge: label,
    title: label ? descriptionOf(label) : "These lines have no suggestion",
    gloss: joinWithDots([group.remark, patternOf(label)?.implicature]),
  };
}

/** A group's heading, with the controls that label its lines together. */
export function headingView(group) {
  const { badge, title, gloss } = headingText(group);
  const classes = { draft: hasOpenDraft(group), active: currentRow()?.group === group };
  const size = [counted(group.lines.length, "line"), modelLabelled(countModelLabelled(group.lines))];
  const titles = [h("strong", null, title), h("span.faint", null, joinWithDots([...size, gloss]))];
  const contents = [
    badge && h("span.badge", null, badge),
    h("div.titles", { title: `${title}\n${gloss}` }, titles),
    !group.isDecidedSingly && [draftButtons(group), labelBox(group), applyButton(group)],
  ];
  const cell = h("div.cells", { role: "gridcell" }, contents);
  return h("div.heading", { key: "heading", role: "row", classes }, cell);
}

function draftButtons(group) {
  const { draft } = group;
  const isOpen = hasOpenDraft(group);
  const mayWiden = isOpen && draft.widened && patternOf(draft.pattern);
  const widen = () => widenPattern(group);
  const dismissing = {
    title: "Report this no more, until its lines or its nearest pattern change",
    onclick: () => dismissGap(draft),
  };
  return [
    isOpen && button("", dismissing, "Dismiss"),
    mayWiden && button("", { title: draft.widened, onclick: widen }, `Widen ${draft.pattern}…`),
    isOpen && button("primary", { onclick: () => adoptDraft(group) }, "Adopt…"),
  ];
}

function applyLabel(group) {
  const isDone = labelGroup(group);
  if (isDone) focusList();
}

function labelBox(group) {
  return h("input", {
    value: group.typedLabel ?? group.label,
    placeholder: "label",
    ariaLabel: "Label for the group",
    oninput: ({ target }) => setGroupLabel(group, target.value),
    onkeydown: (event) => {
      if (event.key === "Enter" && !event.repeat && !event.isComposing) {
        event.preventDefault(); // or the list, which now gets the focus, would take the key too
        applyLabel(group);
      }
      if (event.key === "Escape") setGroupLabel(group, null);
    },
  });
}

function applyButton(group) {
  const count = undecidedLines(group).length;
  const label = labelOfGroup(group);
  const isReady = count > 0 && label !== "";
  const properties = {
    classes: { primary: isReady && !hasOpenDraft(group) },
    disabled: !isReady,
    title: "Shift+Enter",
    onclick: () => applyLabel(group),
  };
  if (count === 0) return button("apply", properties, "Done");
  let verb = group.oldLabel ? "Relabel" : "Label";
  if (label && label === group.oldLabel) verb = "Keep";
  const text = `${verb} ${counted(count, "line")}`;
  return button("apply", properties, label ? `${text} as ${label}` : text);
}
