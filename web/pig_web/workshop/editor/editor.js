// The workshop's editor: CodeMirror, with Python's syntax and our names. The build bundles this
// file with the workshop's markup and styles.
import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, indentWithTab, isolateHistory, redo, undo } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentService, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { getSearchQuery, openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import css from "./workshop.css";
import html from "./workshop.html";

const markLine = StateEffect.define();
const marked = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const line = effects.find((effect) => effect.is(markLine))?.value;
    if (line === undefined) return marks.map(changes);
    if (!line || line > newDoc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "cm-mistake" }).range(newDoc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

// `names` lists what may follow "roll." and the like, and under "" what may stand alone.
const completer = (names) => (context) => {
  const [, owner = "", start] = context.matchBefore(/(\w+\.)?\w*/).text.match(/(?:(\w+)\.)?(\w*)/);
  const options = Object.hasOwn(names, owner) ? names[owner].filter((name) => name.startsWith(start)) : [];
  const inText = context.tokenBefore(["String", "Comment"]);
  // A whole name needs no help, and Enter after it must start a new line.
  if (inText || options.includes(start) || !(owner || start.length > 1 || context.explicit)) return null;
  return { from: context.pos - start.length, options: options.map((label) => ({ label })) };
};

// Nothing can follow a whole `return` in its block, so Enter after one steps out of that,
// but not out of the function.
const stepOut = indentService.of((context, at) => {
  const { text } = context.lineAt(at, -1);
  const isWhole = /^ +return\b.*[\w)\]"']\s*$/.test(text) && text.split(/[([{]/).length === text.split(/[)\]}]/).length;
  if (context.simulatedBreak === at && isWhole) return Math.max(context.unit, context.lineIndent(at, -1) - context.unit);
});

// CodeMirror's search box says nothing when there is no match.
const noMatch = document.createElement("p");
noMatch.setAttribute("role", "status");
const sayIfNotFound = EditorView.updateListener.of(({ view, state }) => {
  const box = view.dom.querySelector(".cm-search");
  if (!box) return;
  if (!box.contains(noMatch)) box.append(noMatch);
  const query = getSearchQuery(state);
  const words = query.valid && query.getCursor(state).next().done ? "Not found." : "";
  if (noMatch.textContent !== words) noMatch.textContent = words;
});

pig.mountEditor = (onChange, names) => {
  document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
  document.body.insertAdjacentHTML("beforeend", html);
  const parent = document.getElementById("workshop-editor");
  const dialog = document.getElementById("workshop");
  const forPaper = document.getElementById("workshop-paper"); // the editor draws only what is in view
  const view = new EditorView({ parent });
  const extensions = (locked) => [
    [lineNumbers(), highlightSpecialChars(), history(), bracketMatching(), indentOnInput(), marked, search({ top: true }), sayIfNotFound],
    [pythonLanguage, stepOut, indentUnit.of("    "), syntaxHighlighting(classHighlighter), EditorView.lineWrapping],
    // Read-only stops typing, but not a completion or a button.
    locked ? EditorState.changeFilter.of(() => false) : autocompletion({ override: [completer(names)], icons: false }),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
    EditorState.readOnly.of(locked),
    EditorView.contentAttributes.of({ "aria-label": "Python", "aria-describedby": "workshop-keys", tabindex: 0 }),
    EditorView.updateListener.of(({ docChanged, state, startState: { doc, selection } }) => {
      const wasAllSelected = selection.main.to - selection.main.from >= doc.toString().trim().length;
      if (docChanged) onChange((forPaper.textContent = state.doc.toString()), wasAllSelected);
    }),
  ];
  // Escape frees Tab to leave the editor, so it must not also close the workshop.
  parent.addEventListener("keydown", (event) => event.key === "Escape" && event.preventDefault());
  document.getElementById("workshop-find").addEventListener("click", () => openSearchPanel(view));
  for (const [name, command] of Object.entries({ indent: indentMore, outdent: indentLess, undo }))
    document.getElementById(`workshop-${name}`).addEventListener("click", () => (command(view), view.focus()));
  // These work wherever the focus is. The browser's own search would find only what is drawn, and
  // a button that changes the text keeps the focus.
  addEventListener("keydown", (event) => {
    if (!(parent.offsetWidth && (event.ctrlKey || event.metaKey)) || event.altKey) return;
    if ((event.target.closest("dialog") ?? dialog) !== dialog) return; // a question is open over it
    const key = event.key.toLowerCase();
    const hasItsOwnUndo = parent.contains(event.target);
    if (key === "f" && !event.shiftKey) openSearchPanel(view);
    else if (key === "z" && !hasItsOwnUndo) (event.shiftKey ? redo : undo)(view);
    else return;
    event.preventDefault();
  });
  const projector = document.getElementById("workshop-project");
  const project = (on) => (projector.textContent = dialog.classList.toggle("projected", on) ? "Go back" : "Fill the screen");
  projector.addEventListener("click", () => project());
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && dialog.classList.contains("projected")) event.preventDefault(), project(false);
  });
  dialog.addEventListener("close", () => project(false));
  dialog.addEventListener("click", ({ target }) => {
    const line = target.closest("[data-line]")?.dataset.line;
    if (!line) return;
    project(false);
    const { to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    view.dispatch({ selection: { anchor: to }, effects: [markLine.of(+line), EditorView.scrollIntoView(to, { y: "center" })] });
    view.focus();
  });

  pig.editor = {
    setText: (doc, locked) => view.setState(EditorState.create({ doc: (forPaper.textContent = doc), extensions: extensions(locked) })),
    edit: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: isolateHistory.of("full") }),
    showCaret: () => view.hasFocus && view.dispatch({ scrollIntoView: true }),
    focus: () => (project(false), view.focus()),
    mark: (line) => view.dispatch({ effects: markLine.of(line) }),
  };
};
