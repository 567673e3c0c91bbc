import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { ImportForm } from "./ImportForm";

createRoot(document.getElementById("app") as HTMLElement).render(
  <StrictMode>
    <ImportForm />
  </StrictMode>,
);
