import declarations from "virtual:types";
import * as monaco from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/typescript/register";
import { StandaloneServices } from "monaco-editor/editor/standalone/browser/standaloneServices";
import * as typescript from "monaco-editor/languages/features/typescript/register";
import TypeScriptWorker from "monaco-editor/languages/features/typescript/ts.worker?worker";
import { IStorageService } from "monaco-editor/platform/storage/common/storage";
import { firstError, syntaxErrorIn } from "./diagnostics.js";
import type { Editor, EditorListeners } from "./editor.js";
import { scrollWithPage } from "./phone.js";

Object.assign(globalThis, {
  MonacoEnvironment: {
    getWorker: (_: string, label: string) => (label === "typescript" ? new TypeScriptWorker() : new EditorWorker()),
  },
});

typescript.typescriptDefaults.setCompilerOptions({
  strict: true,
  target: typescript.ScriptTarget.ESNext,
  module: typescript.ModuleKind.ESNext,
  moduleResolution: typescript.ModuleResolutionKind.NodeJs,
  lib: ["lib.es2023.d.ts", "lib.webworker.d.ts"],
  allowNonTsExtensions: true,
});

const FILE_READERS = `declare module "node:fs/promises" {
  /** Reads an SVG or a font that was dropped on this page, by its name. */
  export function readFile(name: string): Promise<Uint8Array>;
  export function readFile(name: string, encoding: string | { encoding: string }): Promise<string>;
}
declare module "node:fs" {
  export function readFileSync(name: string): Uint8Array;
  export function readFileSync(name: string, encoding: string | { encoding: string }): string;
}`;

typescript.typescriptDefaults.setExtraLibs([
  ...Object.entries(declarations).map(([path, content]) => ({
    filePath: `file:///node_modules/isoshade/${path}`,
    content,
  })),
  { filePath: "file:///files.d.ts", content: FILE_READERS },
]);

/** Takes the editor's colours from the page's. */
function applyTheme(isDark: boolean): void {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string): string => style.getPropertyValue(`--${name}`).replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
  monaco.editor.defineTheme("page", {
    base: isDark ? "vs-dark" : "vs",
    inherit: true,
    rules: Object.entries({
      keyword: "keyword",
      number: "number",
      string: "string",
      comment: "muted",
      "type.identifier": "type",
    }).map(([token, name]) => ({ token, foreground: colour(name) })),
    colors: {
      "editor.background": colour("panel"),
      "editor.foreground": colour("text"),
      "editorLineNumber.foreground": colour("muted"),
    },
  });
  monaco.editor.setTheme("page");
}

/** `cursor` is where the user was typing, if they were. */
export function createEditor(
  host: HTMLElement,
  text: string,
  cursor: number | undefined,
  { onEdit, onTypeError }: EditorListeners,
): Editor {
  const darkness = matchMedia("(prefers-color-scheme: dark)");
  darkness.onchange = () => applyTheme(darkness.matches);
  applyTheme(darkness.matches);

  const model = monaco.editor.createModel(text, "typescript", monaco.Uri.parse("file:///sketch.ts"));
  model.updateOptions({
    tabSize: 2,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  const editor = monaco.editor.create(host, {
    model,
    ariaLabel: "Source. Press Escape and then Tab to leave.",
    automaticLayout: true,
    fixedOverflowWidgets: true,
    fontFamily: getComputedStyle(host).getPropertyValue("--mono"),
    fontSize: 13,
    lineHeight: 21,
    lineNumbersMinChars: 3,
    folding: false,
    minimap: { enabled: false },
    overviewRulerBorder: false,
    padding: { top: 14, bottom: 14 },
    renderLineHighlight: "none",
    scrollBeyondLastLine: false,
    scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 10, useShadows: false },
    stickyScroll: { enabled: false },
    wordWrap: "on",
    wrappingIndent: "indent",
  });
  // Monaco has no option for showing a completion's docs, only this memory of the user's choice.
  StandaloneServices.get(IStorageService).store("expandSuggestionDocs", true, 0, 0);
  scrollWithPage(editor, host);
  monaco.editor.onDidChangeMarkers(() => onTypeError(firstError(model)));
  // Tab indents, so a keyboard needs another way out.
  editor.onKeyDown(({ keyCode }) => keyCode === monaco.KeyCode.Escape && editor.updateOptions({ tabFocusMode: true }));
  editor.onDidBlurEditorText(() => editor.updateOptions({ tabFocusMode: false }));
  model.onDidChangeContent(({ isFlush }) => {
    editor.updateOptions({ tabFocusMode: false });
    if (!isFlush) onEdit(model.getValue());
  });
  if (cursor !== undefined) {
    editor.setPosition(model.getPositionAt(cursor));
    editor.focus();
  }

  const within = (line: number): number => Math.min(Math.max(Math.floor(line), 1), model.getLineCount());
  return {
    open(next) {
      model.setValue(next);
      monaco.editor.setModelMarkers(model, "typescript", []);
    },
    findSyntaxError: () => syntaxErrorIn(model),
    mark(failure) {
      const markers = (failure?.line ? [within(failure.line)] : []).map((line) => ({
        severity: monaco.MarkerSeverity.Error,
        message: failure?.failure ?? "",
        startLineNumber: line,
        endLineNumber: line,
        startColumn: model.getLineFirstNonWhitespaceColumn(line),
        endColumn: model.getLineMaxColumn(line),
      }));
      monaco.editor.setModelMarkers(model, "run", markers);
    },
    goTo(line) {
      editor.focus();
      editor.setPosition({ lineNumber: within(line), column: 1 });
      editor.revealLineInCenterIfOutsideViewport(within(line));
    },
  };
}
