// Drives the browsers that are installed. CHROMIUM and FIREFOX name the programs if they aren't on PATH.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { findChromium, findFirefox } from "../../scripts/lib/test-programs.mjs";
import { findFreePort, TEST_TIMEOUT_MS, waitUntil } from "./server.mjs";

export const BROWSERS = ["chromium", "firefox", "webkit"];

/** Returns a Playwright `Browser`. */
export async function launchChromium(args = []) {
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath: findChromium(), args, timeout: TEST_TIMEOUT_MS });
  return browser.on("context", (context) => context.setDefaultTimeout(TEST_TIMEOUT_MS));
}

/**
 * Launches `browser` with one page, and returns the operations that all three drivers support:
 * - `goto(url)`
 * - `goBack()`, which may return before the previous page has loaded
 * - `evaluate(action, argument)`, where the argument and the awaited result are JSON
 * - `chooseFiles(findInput, paths)`, where `findInput` runs in the page and returns an `<input type="file">`
 * - `close()`
 */
export function openPage(browser) {
  return { chromium: openChromium, firefox: openFirefox, webkit: openWebKit }[browser]();
}

function wrapPage(browser, page, setInputFiles) {
  return {
    goto: (url) => page.goto(url, { timeout: TEST_TIMEOUT_MS }),
    goBack: () => page.evaluate(() => void setTimeout(() => history.back())),
    evaluate: (action, argument) => page.evaluate(action, argument),
    chooseFiles: async (findInput, paths) => setInputFiles(await page.evaluateHandle(findInput), paths),
    close: () => browser.close(),
  };
}

async function openChromium() {
  const browser = await launchChromium();
  return wrapPage(browser, await browser.newPage(), (input, paths) => input.setInputFiles(paths));
}

async function openFirefox() {
  const { launch } = await import("puppeteer-core");
  const browser = await launch({
    browser: "firefox",
    executablePath: findFirefox(),
    timeout: TEST_TIMEOUT_MS,
  });
  return wrapPage(browser, await browser.newPage(), (input, paths) => input.uploadFile(...paths));
}

/** WebKitGTK has no headless mode, and supports only WebDriver. */
async function openWebKit() {
  const displayServer = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(displayServer.stdout, "data");
  const port = await findFreePort();
  const env = { ...process.env, DISPLAY: `:${Number(display)}` };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  const stopProcesses = () => driver.kill() && displayServer.kill();
  process.once("exit", stopProcesses);

  async function sendCommand(path, body, method = "POST") {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  await waitUntil(() => sendCommand("/status", undefined, "GET"));
  const { sessionId } = await sendCommand("/session", {
    capabilities: { alwaysMatch: { timeouts: { script: TEST_TIMEOUT_MS } } },
  });
  const session = `/session/${sessionId}`;
  const executeScript = (script, args = []) => sendCommand(`${session}/execute/sync`, { script, args });
  return {
    async goto(url) {
      await executeScript("globalThis.isPreviousPage = true");
      await sendCommand(`${session}/url`, { url });
      // The driver may respond before the page's modules have run.
      await waitUntil(() =>
        executeScript('if (globalThis.isPreviousPage || document.readyState !== "complete") throw "loading"'),
      );
    },
    // With `history.back()`, the next script could start during the navigation and never get a response.
    goBack: () => sendCommand(`${session}/back`, {}),
    async evaluate(action, argument = null) {
      // Serialized as JSON text, since the driver would reorder an object's keys.
      const script = `return (async () => JSON.stringify([await (${action})(JSON.parse(arguments[0]))]))()`;
      return JSON.parse(await executeScript(script, [JSON.stringify(argument)]))[0];
    },
    async chooseFiles(findInput, paths) {
      const [element] = Object.values(await executeScript(`return (${findInput})()`));
      await sendCommand(`${session}/element/${element}/value`, { text: paths.join("\n") });
    },
    close: () => sendCommand(session, undefined, "DELETE").finally(stopProcesses),
  };
}
