import type { HostContext } from "./protocol.ts";

let fonts: HTMLStyleElement | undefined;
let applied: string[] = [];

/** Takes on the host's colour scheme, CSS variables and fonts. */
export function applyTheme({ theme, styles, displayMode }: HostContext): void {
  const { style, dataset } = document.documentElement;
  if (theme) style.colorScheme = dataset.theme = theme;
  if (displayMode) dataset.displayMode = displayMode;
  const variables = styles?.variables ?? {};
  for (const name of [...applied, ...applied = Object.keys(variables)]) style.setProperty(name, variables[name] ?? "");
  if (styles?.css?.fonts) {
    (fonts ??= document.head.appendChild(document.createElement("style"))).textContent = styles.css.fonts;
  }
}
