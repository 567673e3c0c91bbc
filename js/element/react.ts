/** The element, with types for React 19's JSX. */

import type * as React from "react";
import type { CsvPreflight, CsvPreflightProperties, PreflightEvents } from "./index.ts";

export * from "./index.ts";

/** React uses what follows `on` as the event name, case-sensitively. */
type Listeners = { [Type in keyof PreflightEvents as `on${Type}`]?: (event: PreflightEvents[Type]) => void };

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "csv-preflight": React.DetailedHTMLProps<React.HTMLAttributes<CsvPreflight>, CsvPreflight> &
        CsvPreflightProperties &
        Listeners;
    }
  }
}
