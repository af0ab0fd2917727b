// The entry beside the lines, and the editor for one pattern.

const editor = { number: null, revision: "", asked: 0, timer: 0, drawn: "" };

function drawEntry() {
  const line = currentLine(), counts = new Map();
  const marked = patternOf(view.typed || (line ? labelOf(line) || suggestionOf(line) : ""));
  for (const label of state.labels.values()) counts.set(patternOf(label), (counts.get(patternOf(label)) ?? 0) + 1);
  const wanted = JSON.stringify([state.entry.revision, marked, [...counts]]);
  if (wanted === editor.drawn) return;
  editor.drawn = wanted;
  $("patterns").replaceChildren(...state.entry.patterns.map((pattern) => element(
    "div", { className: `pattern ${pattern.number === marked ? "current" : ""}`, onclick: () => edit(pattern) },
    element("strong", { className: pattern.slips ? "problem" : "" }, pattern.number),
    element("div", {}, pattern.text, element("div", { className: "faint" }, [pattern.implicature, ...pattern.secondary].join(" "))),
    element("span", { className: "faint", title: "Lines with this label" }, String(counts.get(pattern.number) ?? "")),
  )));
  if (!$("drafts").children.length) $("patterns").querySelector(".current")?.scrollIntoView({ block: "nearest" });
}

function edit({ number = null, text, implicature = "" }) {
  if (state.entry.blind) return;
  Object.assign(editor, { number, revision: state.entry.revision });
  $("editor-title").textContent = number ? `Pattern ${number}` : "New pattern";
  [$("pattern-text").value, $("implicature").value, $("new-number").value] = [text, implicature, ""];
  [$("entry").hidden, $("editor").hidden, $("renumbering").hidden] = [true, false, !number];
  $("preview").replaceChildren();
  $("completions").replaceChildren();
  $("pattern-text").focus();
  showPreview();
}

function closeEditor() {
  [$("entry").hidden, $("editor").hidden] = [false, true];
  $("scroller").focus();
}

function problemView({ message, text, column, warning }) {
  const spot = column ? [text.slice(Math.max(0, column - 25), column - 1), element("mark", {}, text[column - 1] ?? ""), text.slice(column, column + 20)] : [];
  return element("p", { className: warning ? "faint" : "problem" }, `${message} `, element("code", {}, ...spot));
}

async function showPreview() {
  const asked = ++editor.asked;
  const found = await call("preview", { number: editor.number, text: $("pattern-text").value }).catch((error) => ({ error }));
  if (asked !== editor.asked) return;
  if (found.error) return $("preview").replaceChildren(problemView(found.error));
  const section = (title, rows) => (rows.length ? [
    element("p", {}, element("strong", {}, title)),
    ...rows.map(([at, from]) => lineRow(state.lines[at], element("span", { className: "label" }, from))),
  ] : []);
  const takes = Object.entries(found.takes).map(([label, lines]) => `${lines} from ${label}`).join(", ");
  $("preview").replaceChildren(
    ...found.problems.map(problemView),
    element("p", {}, ...found.slots.flatMap(([name, text]) => [element("span", { className: name.replace(" ", "-"), title: text }, name), " "])),
    element("p", { id: "catches" }, `Catches ${found.catches} lines, ${found.norms} as norms.`),
    ...section(`Takes ${takes}`, found.taken),
    ...section(`Loses ${found.loses}`, found.lost.map((at) => [at, ""])),
    ...section("Keeps", found.kept.map((at) => [at, ""])),
  );
}

function completeTypes() {
  const box = $("pattern-text"), before = box.value.slice(0, box.selectionStart);
  const begun = before.match(/(?:\[|\|)\s*([A-Za-z][A-Za-z ]*)$/)?.[1];
  const isInSet = before.lastIndexOf("{") > Math.max(before.lastIndexOf("}"), before.lastIndexOf("["));
  const names = begun && !isInSet ? state.entry.types.filter((name) => name.toLowerCase().startsWith(begun.toLowerCase())) : [];
  $("completions").replaceChildren(...names.slice(0, 8).map((name) => element("button", {
    title: "Tab takes the first",
    onclick: () => {
      box.setRangeText(name, before.length - begun.length, before.length, "end");
      box.focus();
      $("completions").replaceChildren();
      showPreview();
    },
  }, name)));
}

function changeEntry(path, body, done) {
  return inTurn(async () => {
    try {
      const number = await call(path, { revision: editor.revision, ...body });
      closeEditor();
      $("drafts").querySelector(".adopted")?.remove();
      await refresh();
      say(done(number));
    } catch (error) {
      say(`Not saved: ${error.message}`, true);
      await refresh().catch(() => {});
      const now = state.entry.patterns.find((pattern) => pattern.number === editor.number);
      if (now && editor.revision !== state.entry.revision) $("preview").prepend(problemView({ message: `The file now has: ${now.text}` }));
      editor.revision = state.entry.revision;
    }
  });
}

function savePattern() {
  const body = { number: editor.number, text: $("pattern-text").value, implicature: $("implicature").value };
  changeEntry("pattern", body, (number) => `Saved pattern ${number}.`);
}

function renumber(to) {
  const old = editor.number, isTaken = state.entry.patterns.some((pattern) => pattern.number === to);
  const question = to ? `Merge pattern ${old} into ${to}? Every annotator's labels follow, and this cannot be undone.` : `Delete pattern ${old}?`;
  if ((isTaken || !to) && !confirm(question)) return;
  changeEntry("renumber", { old, new: to }, () => {
    state.undo.length = 0; // its labels have the old numbers
    return to ? `Pattern ${old} is now ${to}, in the entry and in all labels.` : `Deleted pattern ${old}.`;
  });
}

async function showDrafts() {
  if ($("drafts").children.length) return $("drafts").replaceChildren();
  say("Drafting patterns…");
  const { patterns } = await call("drafts").catch((error) => { say(error.message, true); return {}; });
  if (!patterns) return;
  say(patterns.length ? `${patterns.length} drafts.` : "Nothing recurs often enough to suggest.");
  $("drafts").replaceChildren(...patterns.map((draft) => {
    const adopt = () => {
      for (const other of $("drafts").children) other.classList.toggle("adopted", other === row);
      edit({ text: draft.text });
    };
    const row = element(
      "div", { className: "draft" }, element("span", { title: "Lines gained" }, `+${draft.lines_gained}`),
      element("div", {}, draft.text, element("div", { className: "faint" }, draft.examples[0])),
      element("button", { onclick: adopt }, "Adopt"),
    );
    return row;
  }));
}

$("pattern-text").oninput = () => {
  completeTypes();
  clearTimeout(editor.timer);
  editor.timer = setTimeout(showPreview, 150);
};
$("editor").onkeydown = (event) => {
  const first = event.target === $("pattern-text") && $("completions").firstChild;
  if (event.key === "Tab" && !event.shiftKey && first) first.click();
  else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) savePattern();
  else if (event.key === "Escape") closeEditor();
  else return event.stopPropagation();
  event.preventDefault();
  event.stopPropagation();
};
$("add").onclick = () => edit({ text: `[[Human]] ${state.entry.verb} ` });
$("suggest").onclick = () => { $("scroller").focus(); showDrafts(); };
$("save").onclick = savePattern;
$("cancel").onclick = closeEditor;
$("renumber").onclick = () => ($("new-number").value.trim() ? renumber($("new-number").value.trim()) : $("new-number").focus());
$("delete").onclick = () => renumber("");
