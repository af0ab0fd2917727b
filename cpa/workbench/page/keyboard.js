// The keys, and the start of the page.

function labelCurrent(label) {
  if (!label) return say("There is no suggestion to accept; type a number.");
  save(changesFor([currentLine()], label));
  advance();
}

// What a key builds on: the typed number, else the line's own label, else the suggestion.
function chosenLabel() {
  const line = currentLine();
  return view.typed.replace(/\.$/, "") || state.pending.get(line.id)?.value || labelOf(line) || suggestionOf(line);
}

function addSuffix(suffix) {
  const number = patternOf(chosenLabel());
  if (/^\d/.test(number)) labelCurrent(`${number}.${suffix}`);
  else say("A suffix needs a pattern number.");
}

function type(text) {
  view.typed = text;
  draw();
}

function lineAction({ key, shiftKey }) {
  const pageRows = Math.floor($("scroller").clientHeight / ROW_HEIGHT) - 2, last = view.items.length - 1;
  if (/^\d$/.test(key) || (key === "." && /^\d+$/.test(view.typed))) return () => type(view.typed + key);
  if (/^[acfs]$/.test(key) || (/^[a-z]$/.test(key) && view.typed.endsWith("."))) return () => addSuffix(key);
  if (key === "Enter" && shiftKey) {
    return () => {
      if (!$("group").value) return say("Group the lines first.");
      labelGroup(view.items[view.cursor].group, chosenLabel());
      moveTo(view.items.findLastIndex((item) => item.group === view.items[view.cursor].group) + 1);
    };
  }
  const down = () => moveTo(view.cursor + 1), up = () => moveTo(view.cursor - 1, -1);
  const clear = () => { save(changesFor([currentLine()], "")); draw(); };
  return {
    Enter: () => labelCurrent(chosenLabel()),
    u: () => labelCurrent("u"),
    x: () => labelCurrent("x"),
    Delete: clear,
    Backspace: () => type(view.typed.slice(0, -1)),
    Escape: () => type(""),
    ArrowDown: down, j: down, ArrowUp: up, k: up,
    PageDown: () => moveTo(Math.min(last, view.cursor + pageRows)),
    PageUp: () => moveTo(Math.max(0, view.cursor - pageRows)),
    Home: () => moveTo(0),
    End: () => moveTo(last),
    n: () => $("note").focus(),
    e: () => {
      const pattern = state.entry.patterns.find((known) => known.number === patternOf(chosenLabel()));
      if (pattern) edit(pattern);
      else $("add").click();
    },
  }[key];
}

document.onkeydown = (event) => {
  if (event.target.matches("input, textarea, select")) {
    if (event.key === "Enter" || event.key === "Escape") $("scroller").focus();
    return;
  }
  if (event.target.matches("button") && event.key === "Enter") return;
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  const action = event.key === "z" && !view.typed.endsWith(".") ? undo
    : isChord ? null : event.key === "/" ? () => $("search").focus() : currentLine() && lineAction(event);
  if (action) {
    event.preventDefault();
    action();
  }
};

window.onbeforeunload = (event) => { if (state.pending.size) event.preventDefault(); };

async function poll() {
  await inTurn(refresh).catch((error) => { if (!$("message").matches(".failed")) say(error.message, true); });
  setTimeout(poll, 1000);
}

$("scroller").focus();
poll();
