// Starts headless Chromium and Firefox. CHROMIUM and FIREFOX name them, if they are not on the path.

import { execFileSync } from "node:child_process";
import puppeteer from "puppeteer-core";

/** @param {string} program */
function find(program) {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

/** They open only our own files, so neither may look up a host, for updates or for anything else. */
export const BROWSERS = {
  Chromium: () =>
    puppeteer.launch({
      executablePath: process.env.CHROMIUM ?? find("chromium"),
      // The sandbox does not start as root, or in most containers.
      args: ["--no-sandbox", "--no-proxy-server", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"],
    }),
  Firefox: () =>
    puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? find("firefox-esr"),
      extraPrefsFirefox: {
        "app.update.disabledForTesting": true,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        "network.dns.disabled": true,
        "network.proxy.type": 0,
      },
    }),
};
