/** The element, with types for Vue's templates. */

import type { HTMLAttributes, PublicProps } from "vue";
import type { CsvPreflight, CsvPreflightProperties, PreflightEvents } from "./index.ts";

export * from "./index.ts";

type Listeners = {
  [Type in keyof PreflightEvents as `on${Capitalize<Type>}`]?: (event: PreflightEvents[Type]) => void;
};

declare module "vue" {
  interface GlobalComponents {
    "csv-preflight": new () => CsvPreflight & {
      $props: HTMLAttributes &
        PublicProps &
        CsvPreflightProperties &
        Listeners & {
          /** Vue's checker turns attributes into camel case. */
          invalidRows?: CsvPreflightProperties["invalid-rows"];
        };
    };
  }
}
