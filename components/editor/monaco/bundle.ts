// The entry point of scripts/build-monaco.ts. Pages take only its types, and load it through `loadMonaco`.
import * as monaco from "monaco-editor/editor";
import "monaco-editor/editor/browser/coreCommands.js";
import "monaco-editor/editor/contrib/suggest/browser/suggestController.js";
import "monaco-editor/features/register.all.js";
import "monaco-editor/languages/definitions/yaml/register.js";
import { configureMonacoYaml } from "monaco-yaml";

const startWorker = (name: string) => new Worker(`/monaco/${name}.worker.js`, { type: "module" });

self.MonacoEnvironment = { getWorker: () => startWorker("editor") };

/** monaco-yaml expects Monaco to start the worker and send it its settings, as it did before 0.53. */
function createWebWorker({ createData }: { createData: unknown }) {
  const worker = startWorker("yaml");
  worker.postMessage("ignore");
  worker.postMessage(createData);
  return monaco.editor.createWebWorker({ worker });
}

/**
 * Provides completion and hover only. Sluice accepts spellings that the schema doesn't list, so it validates the text
 * itself.
 */
export const yaml = configureMonacoYaml({ ...monaco, editor: { ...monaco.editor, createWebWorker } } as never, {
  validate: false,
  format: { enable: false },
  hoverSchemaSource: false,
  disableDefaultProperties: true,
});

export { monaco };
