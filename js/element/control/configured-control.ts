/** The properties that the app configures: `schema`, `options` and `texts`. */

import type { Options, Schema } from "../../index.ts";
import { clonePlainData, isEqual } from "../plain-data.ts";
import { asRenderableSchema } from "../schema/fields.ts";
import { loadSchema, type SchemaSource } from "../schema/load.ts";
import { type Texts, Translator } from "../texts/translator.ts";
import { FormControl } from "./form-control.ts";

/** The options of `convert`, except those that the element sets itself. */
export type ElementOptions = Omit<Options, "to" | "signal">;

export class ConfiguredControl extends FormControl {
  /** @internal */
  protected translator = new Translator();
  /** The loaded schema, or the error from loading it. @internal */
  protected loadedSchema: { schema?: Schema; error?: unknown } = {};
  #schema: SchemaSource | undefined;
  #loading: Promise<Schema | undefined> = Promise.resolve(undefined);
  #options: ElementOptions = {};
  #texts: Texts | undefined;
  #language: Texts | undefined;

  /** Any schema that the verbs take, its JSON, or the URL of its JSON. Without one, types are inferred. */
  get schema(): SchemaSource | undefined {
    return clonePlainData(this.#schema);
  }

  set schema(value: SchemaSource | null | undefined) {
    if (isEqual(value || undefined, this.#schema)) return;
    this.#schema = clonePlainData(value || undefined);
    void this.#loadSchema();
    this.onReconfigure(true);
  }

  /** The options of `convert`. A change counts once it is assigned. */
  get options(): ElementOptions {
    return clonePlainData(this.#options);
  }

  set options(value: ElementOptions | null | undefined) {
    const old = this.#options;
    this.#options = clonePlainData({ ...value });
    if (!isEqual(old.schema, value?.schema)) void this.#loadSchema();
    // `onProgress` and `log` don't affect the result, so they may be new functions on each render.
    const omitObservers = ({ onProgress, log, ...rest }: ElementOptions) => rest;
    const omitHooks = ({ converters, rowSchema, checkRows, ...rest }: ElementOptions) => omitObservers(rest);
    if (!isEqual(omitObservers(old), omitObservers(this.#options)))
      this.onReconfigure(!isEqual(omitHooks(old), omitHooks(this.#options)));
  }

  /** Replaces any of the element's texts and the engine's messages. */
  get texts(): Texts | undefined {
    return this.#texts;
  }

  set texts(value: Texts | null | undefined) {
    this.#texts = value ?? undefined;
    this.#updateTranslator();
    this.onStateChange();
  }

  /** Whether rows with errors may be left out. @internal */
  protected get maySkip(): boolean {
    return (this.getAttribute("invalid-rows") ?? this.#options.onInvalid) === "skip";
  }

  /** The last result is stale. `hasOtherSettings` is `false` if only the app's functions were replaced. @internal */
  protected onReconfigure(_hasOtherSettings: boolean): void {
    this.onStateChange();
  }

  /** @internal */
  protected async resolveOptions(): Promise<Options & { schema: Schema | undefined }> {
    // A failed fetch is retried, since the connection may be back.
    const schema = await this.#loading.catch(() => this.#loadSchema());
    // A loose object schema implies "keep", which a confirmed matching would otherwise turn into "ignore".
    const isLoose = Object(schema).jsonRules?.keepsExtraColumns && !this.#options.extraColumns;
    return { ...this.#options, schema, ...(isLoose && { extraColumns: "keep" }) };
  }

  /** @internal */
  protected async loadLanguage(): Promise<void> {
    const isGerman = () => /^de\b/i.test(this.closest("[lang]")?.getAttribute("lang") ?? "");
    const fetched = isGerman() ? await import("../texts/de/index.ts").catch(() => undefined) : undefined;
    this.#language = isGerman() ? fetched?.de : undefined;
    this.texts = this.#texts;
  }

  #updateTranslator(): void {
    this.translator = new Translator(
      [this.#texts, this.#language],
      asRenderableSchema(this.loadedSchema.schema)?.fields,
    );
  }

  #loadSchema(): Promise<Schema | undefined> {
    const loading = loadSchema(this.#schema ?? this.#options.schema);
    const applyResult = (loadedSchema: ConfiguredControl["loadedSchema"]) => {
      if (loading === this.#loading) this.loadedSchema = loadedSchema;
      this.#updateTranslator();
      this.requestUpdate();
    };
    this.#loading = loading;
    loading.then(
      (schema) => applyResult({ schema }),
      (error) => applyResult({ error }),
    );
    return loading;
  }
}
